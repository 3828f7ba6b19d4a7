"""The audit's checks that SQL can answer. Each query gives (url, detail)."""

from collections.abc import Iterator, Sequence
from typing import Any

from crawldb import levels
from crawldb.store import views
from crawldb.store.sql import Sql

_VISITS = "FROM _visit v JOIN _url x ON x.id = v.url_id"
_PAGES = f"""{_VISITS} JOIN _document d ON d.id = v.document_id
    WHERE v.crawl_id = :c AND {views.is_downloaded("v")}"""
_LINKS = f"{views.PLACES} JOIN _url target ON target.id = l.target_id"
# A page that defers to another by rel=canonical, or hides from search, is a deliberate copy.
_STANDS_ALONE = """NOT d.noindex
    AND (d.canonical IS NULL OR x.url IN (d.canonical, d.canonical || 'index.html'))"""


def _copies(column: str, among: str, detail: str) -> str:
    return f"""SELECT url, {detail} FROM (
        SELECT x.url, {column} AS shared, COUNT(*) OVER same AS copies,
            MIN(x.url) OVER same AS first_url, MAX(x.url) OVER same AS last_url
        {_PAGES} AND {among} WINDOW same AS (PARTITION BY {column})
    ) page WHERE copies > 1 ORDER BY first_url, url"""


_OTHER = "CASE WHEN url = first_url THEN last_url ELSE first_url END"
_QUERIES = {
    "orphan": f"""SELECT x.url, CASE WHEN v.in_sitemap THEN 'in the sitemap, but ' ELSE '' END
            || 'no click path leads here' || COALESCE('; ' || v.outcome || ': ' || v.reason, '')
        {_VISITS} WHERE v.crawl_id = :c AND {views.is_page("v")} AND v.level >= {levels.ORPHAN}
        ORDER BY {views.BY_URL}""",
    "deep": f"""SELECT x.url, ({views.distance("v")}) || ' clicks from the start'
        {_PAGES} AND {views.distance("v")} > :deep
        ORDER BY v.level / {levels.CLICK} DESC, x.url""",
    "redirect-chain": """SELECT url,
            COALESCE(hops || ' redirects to ' || final_url, 'redirects without end')
        FROM all_redirects WHERE crawl_id = :c AND (hops > 1 OR final_url IS NULL)
        ORDER BY url""",
    "links-to-redirect": f"""SELECT DISTINCT source.url,
            'links to ' || target.url || ', which redirects to ' || final.url
        {_LINKS} JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
        JOIN _url final ON final.id = t.final_id
        WHERE v.crawl_id = :c AND t.internal AND l.target_id IN (
            SELECT url_id FROM _visit WHERE crawl_id = :c AND outcome = 'redirect')
        ORDER BY 1, 2""",
    "duplicate-content": _copies(
        "v.digest", "TRUE", f"'one of ' || copies || ' identical pages, with ' || {_OTHER}"
    ),
    "duplicate-title": _copies(
        "d.title",
        f"d.title IS NOT NULL AND {_STANDS_ALONE}",
        """copies || ' pages are titled "' || shared || '"'""",
    ),
    "missing-title": f"""SELECT x.url, 'no title' {_PAGES} AND d.title IS NULL
        ORDER BY {views.BY_URL}""",
    "canonical": f"""SELECT x.url, 'canonical ' || d.canonical || CASE t.outcome
            WHEN 'redirect' THEN ' redirects' ELSE ' is broken: ' || t.reason END
        {_VISITS} JOIN _document d ON d.id = v.document_id JOIN _url y ON y.url = d.canonical
        JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = y.id
        WHERE v.crawl_id = :c AND {views.is_downloaded("v")}
        AND t.outcome IN ('broken', 'redirect') ORDER BY {views.BY_URL}""",
    "noindex-in-sitemap": f"""SELECT x.url, 'in the sitemap, but marked noindex'
        {_VISITS} JOIN _document d ON d.id = v.document_id
        WHERE v.crawl_id = :c AND v.in_sitemap AND d.noindex ORDER BY {views.BY_URL}""",
    "insecure-link": f"""SELECT DISTINCT source.url,
            CASE WHEN l.kind IN ('a', 'refresh', 'link') THEN 'links to ' ELSE 'loads ' END
            || target.url
        {_LINKS} WHERE v.crawl_id = :c AND source.url LIKE 'https:%'
        AND l.target_id IN (SELECT id FROM _url WHERE url >= 'http://' AND url < 'http:/0')
        AND EXISTS (SELECT 1 FROM _url y JOIN _visit s ON s.crawl_id = :c AND s.url_id = y.id
            WHERE y.url >= 'https://' AND y.url < 'https:/0' AND s.document_id IS NOT NULL)
        ORDER BY 1, 2""",
    "exposed-email": f"""SELECT x.url, d.emails {_VISITS} JOIN _document d ON d.id = v.document_id
        WHERE v.crawl_id = :c AND {views.is_downloaded("v")} AND d.emails <> ''
        ORDER BY {views.BY_URL}""",
}


def find(sql: Sql, crawl_id: int, check: str, deep: int) -> Iterator[Sequence[Any]]:
    return sql.stream(_QUERIES[check], c=crawl_id, deep=deep).tuples
