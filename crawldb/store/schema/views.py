"""The public views, each written once for both databases and for one crawl or all of them.

A change here reaches a database only through a new revision: see `frozen_views`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from crawldb.extract.facts import FACTS
from crawldb.model import Reason, levels
from crawldb.store.schema import conditions, tables

_MOST_STUBS = 2  # in a row, that a fragment is followed through; past them it is not judged
SHOWN_CRAWL = (
    "(SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl)"
)


class Column(NamedTuple):
    name: str
    sql: str
    meaning: str


class View(NamedTuple):
    """In `source`, the alias `v` is the row that says which crawl this is."""

    name: str
    meaning: str
    columns: list[Column]
    source: str

    def select(self, crawl: str | None) -> str:
        """The query for one crawl, given as SQL; for all of them if that is None."""
        columns = [f'{column.sql} AS "{column.name}"' for column in self.columns]
        head = ["v.crawl_id"] if crawl is None else []
        return f"SELECT {', '.join(head + columns)}\n{self.source}" + (
            "" if crawl is None else f" AND v.crawl_id = {crawl}"
        )


def _of(alias: str, expression: Callable[[Any], sa.ColumnElement[Any]]) -> str:
    """One of `conditions` as text, for this alias of `_visit`."""
    return _as_text(expression(tables.visit.alias(alias).c))


def _as_text(expression: sa.ColumnElement[Any]) -> str:
    return f"({expression.compile(compile_kwargs={'literal_binds': True})})"


def _places(dialect: str) -> str:
    """Rows `j`, with an integer `value`, for the links of the reference `r`."""
    if dialect == "sqlite":
        return "json_each(r.places) j"
    return "unnest(translate(r.places, '[]', '{}')::bigint[]) j(value)"


_LINK_ID = "r.first_link + j.value / r.width / r.height"
_LINE = "j.value / r.width % r.height"
_FINALIZED = "v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)"
_TEMPLATE = f"""CASE WHEN {_FINALIZED} THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END"""
# Not a join, which SQLite would make even for a count that has no use for it.
_INTERNAL = """(SELECT i.internal FROM _visit i
    WHERE i.crawl_id = v.crawl_id AND i.url_id = r.target_id)"""
_LINK_COLUMNS = [
    Column("source", "source.url", "The page or style sheet that holds the link."),
    Column("target", "target.url", "The URL it names, before redirects; the raw text if invalid."),
    Column("fragment", "l.fragment", "What follows #, or NULL."),
    Column("kind", "l.kind", "a, frame and refresh are clicks; img, script, link, media, css."),
    Column("text", "l.text", "Its text, or else its alt text, label or title."),
    Column(
        "line",
        f"NULLIF({_LINE}, 0)",
        "The line of the source on which its tag starts.",
    ),
    Column("region", "l.region", "head, header, nav, main, aside or footer; otherwise body."),
    Column("rel", "l.rel", "Its rel attribute, in lower case."),
    Column("internal", _INTERNAL, "Whether the target is in the scope."),
    Column(
        "template",
        _TEMPLATE,
        "Whether it repeats on most pages of the site or its section; NULL while `ranks` is empty.",
    ),
]
CRAWLS = View(
    "crawls",
    "The crawls in this database.",
    [
        Column("id", "id", "Its number, for --crawl and diff."),
        Column("started_at", "started_at", "When it began, in UTC."),
        Column("finished_at", "finished_at", "When it finished or met --max-pages; else NULL."),
    ],
    "FROM _crawl",
)


@cache
def views(dialect: str = "sqlite") -> list[View]:
    """Those that show one crawl. Their columns are the same in either dialect."""
    return [*_url_views(), *_link_views(dialect), _redirects(), _ranks(), *_content_views(dialect)]


def _url_views() -> list[View]:
    columns = [
        Column("url", "x.url", "The URL. It has no fragment, unless that is an app's route."),
        Column("internal", "v.internal", "Whether it is in the scope."),
        Column(
            "outcome", "v.outcome", "queued, ok, redirect, broken, unverified, blocked or skipped."
        ),
        Column("status", "v.status", "The HTTP status; NULL if there was no answer."),
        Column(
            "reason",
            "v.reason",
            "Why it is broken, unverified, blocked or skipped; or, if ok, why it is in doubt.",
        ),
        Column(
            "distance",
            _of("v", conditions.distance),
            "Fewest clicks from a start; NULL if none leads here.",
        ),
        Column("content_type", "v.content_type", "The media type."),
        Column("size", "v.size", "Bytes: of the decoded body if it was read, or else as declared."),
        Column("elapsed_ms", "v.elapsed_ms", "How long the request took."),
        Column("fetched_at", "v.fetched_at", "When the answer was stored, in UTC."),
    ]
    facts = [Column(fact.name, f"d.{fact.name}", fact.meaning) for fact in FACTS if fact.meaning]
    # Later facts follow these, since PostgreSQL lets a view gain columns only at its end.
    facts.insert(4, Column("in_sitemap", "v.in_sitemap", "Whether a sitemap lists it."))
    facts[8:8] = _derived_page_columns()
    visits = "FROM _visit v JOIN _url x ON x.id = v.url_id"
    return [
        View("urls", "Every URL that the crawl met.", columns, f"{visits} WHERE {_is_reached()}"),
        View(
            "pages",
            "The URLs in scope that a visitor can navigate to, whatever they answered.",
            columns + facts,
            f"""{visits}
LEFT JOIN _document d ON d.id = v.document_id WHERE {_of("v", conditions.is_page)}""",
        ),
    ]


def _derived_page_columns() -> list[Column]:
    words = f"""(SELECT m.words FROM _main_text m
    WHERE m.crawl_id = v.crawl_id AND m.url_id = v.url_id AND {_FINALIZED})"""
    as_read = conditions.is_indexable(tables.url.alias("x").c.url, tables.document.alias("d").c)
    indexable = f"""CASE WHEN v.outcome IN ('redirect', 'broken', 'blocked') THEN FALSE
    WHEN v.html AND d.id IS NOT NULL THEN {_as_text(as_read)} END"""
    return [
        Column("words", words, "The words of its main text; NULL while `ranks` is empty."),
        Column(
            "indexable",
            indexable,
            "Whether it is live, open to robots, not noindex, and its own canonical URL; NULL if "
            "that is not known.",
        ),
    ]


def _link_views(dialect: str) -> list[View]:
    # From a page `v` to its references `r`, and from those to the links `l`.
    references = f"""FROM _visit v
JOIN _url source ON source.id = v.url_id AND {_of("v", conditions.is_own_page)}
JOIN _reference r ON r.document_id = v.document_id"""
    links = f"""JOIN _url target ON target.id = r.target_id
JOIN {_places(dialect)} ON TRUE JOIN _link l ON l.id = {_LINK_ID}"""
    # To the target `t`, and on to `n`, where a click on it lands.
    target = "JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = r.target_id"
    landing = "n.crawl_id = t.crawl_id AND n.url_id = t.node_id"
    # Most targets are their own node. Of a page's others that land on one, only the first counts.
    makes_an_edge = f"""({_of("t", conditions.is_node)} OR t.node_id <> t.url_id
    AND EXISTS (SELECT 1 FROM _visit n WHERE {landing} AND {_of("n", conditions.is_node)})
    AND NOT EXISTS (SELECT 1 FROM _visit other CROSS JOIN _reference o
        WHERE other.crawl_id = t.crawl_id AND other.node_id = t.node_id
        AND (other.url_id = other.node_id OR other.url_id < t.url_id)
        AND o.document_id = r.document_id AND o.target_id = other.url_id AND o.is_click))"""
    endless = "(t.outcome = 'redirect' AND t.final_id IS NULL)"
    is_dead = f"n.outcome = 'broken' OR {endless}"
    # The first of these is of the target alone, so that only a few references need be read.
    has_a_broken_link = f"""{is_dead} OR EXISTS (
    SELECT 1 FROM _link k WHERE k.target_id = t.url_id AND {_misses_its_anchor("k")})"""
    is_broken = f"({is_dead} OR {_misses_its_anchor('l')})"
    is_canonical = "l.kind = 'link' AND ' ' || l.rel || ' ' LIKE '% canonical %'"
    # It seldom holds, so the planner is to start from it.
    hint = "likelihood({}, 0.00001)" if dialect == "sqlite" else "({})"
    reason = f"""CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT {endless} THEN '{Reason.MISSING_FRAGMENT}'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END"""
    return [
        View(
            "links",
            "Every link, at every place it stands.",
            _LINK_COLUMNS,
            f"{references}\n{links} WHERE TRUE",
        ),
        View(
            "edges",
            "The graph: clicks from one downloaded page to another, through redirects, counted "
            "once.",
            [
                Column("source", "source.url", "The page that holds the link."),
                Column("target", "target.url", "The page where it lands."),
            ],
            f"""{references}
{target} JOIN _url target ON target.id = t.node_id
WHERE r.is_click AND {_of("v", conditions.is_node)} AND t.node_id <> v.url_id
AND {makes_an_edge}""",
        ),
        View(
            "broken_links",
            "Links to a broken target, an endless redirect, or a fragment that its page lacks. A "
            "canonical link is left to the audit.",
            [
                *_LINK_COLUMNS,
                Column("status", "n.status", "The HTTP status where its redirects end."),
                Column("reason", reason, f"What is wrong, such as '{Reason.MISSING_FRAGMENT}'."),
            ],
            f"""{references}
{target} JOIN _visit n ON {landing}
{links}
WHERE {hint.format(has_a_broken_link)} AND {is_broken} AND NOT ({is_canonical})""",
        ),
    ]


def _misses_its_anchor(link: str) -> str:
    return f"""{link}.anchor IS NOT NULL AND t.final_fragment IS NULL
    AND {_lacks_anchor("n", link, _MOST_STUBS)}"""


def _lacks_anchor(page: str, link: str, stubs: int) -> str:
    """Whether a visit's page lacks a link's anchor, and so does any that it forwards to."""
    lacks = f"""{page}.html AND {page}.document_id IS NOT NULL AND {page}.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = {page}.document_id AND a.key = {link}.anchor)"""
    if not stubs:
        return f"{lacks} AND {page}.forward_id IS NULL"
    named, next_page = f"f{stubs}", f"n{stubs}"
    return f"""{lacks}
    AND ({page}.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit {named} JOIN _visit {next_page}
        ON {next_page}.crawl_id = {named}.crawl_id AND {next_page}.url_id = {named}.node_id
        WHERE {named}.crawl_id = {page}.crawl_id AND {named}.url_id = {page}.forward_id
        AND {_lacks_anchor(next_page, link, stubs - 1)}))"""


def _redirects() -> View:
    return View(
        "redirects",
        "Every URL that redirects.",
        [
            Column("url", "x.url", "The URL that was asked for."),
            Column("status", "v.status", "Its HTTP status."),
            Column("location", "location.url", "The next hop."),
            Column("final_url", "final.url", "Where the hops end; NULL if they never do."),
            Column("hops", "v.hops", "Redirects from here to the end; NULL for a loop."),
        ],
        f"""FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _url location ON location.id = v.location_id LEFT JOIN _url final ON final.id = v.final_id
WHERE {_is_reached()}""",
    )


def _ranks() -> View:
    return View(
        "ranks",
        "PageRank with the default parameters. Filled when a crawl stops, and empty while it runs.",
        [
            Column("url", "x.url", "A node of the graph."),
            Column("pagerank", "v.pagerank", "Its share of the rank; the shares sum to 1."),
            Column("inlinks", "v.inlinks", "Edges that lead to it."),
            Column("outlinks", "v.outlinks", "Edges that leave it."),
        ],
        f"FROM _rank v JOIN _url x ON x.id = v.url_id WHERE {_FINALIZED}",
    )


def _content_views(dialect: str) -> list[View]:
    pairs, part = "json_each(d.alternates) j", "json_extract(j.value, '$[{}]')"
    if dialect == "postgresql":
        pairs = "json_array_elements(CAST(d.alternates AS json)) j(value)"
        part = '(j.value ->> {}) COLLATE "C"'
    return [
        View(
            "alternates",
            "The versions in other languages that each page names with hreflang.",
            [
                Column("source", "x.url", "The page."),
                Column("hreflang", part.format(0), "The language, as written."),
                Column("target", part.format(1), "The URL of that version, before redirects."),
            ],
            f"""FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _document d ON d.id = v.document_id JOIN {pairs} ON TRUE
WHERE {_of("v", conditions.is_own_page)}""",
        ),
        View(
            "texts",
            "Joins pages to the full-text index, `_search`, once a search has filled it.",
            [
                Column("url", "x.url", "A downloaded page."),
                Column("text_id", "i.id", "The rowid of its title and main text in `_search`."),
            ],
            f"""FROM _main_text v JOIN _url x ON x.id = v.url_id
JOIN _indexed i ON i.digest = v.digest WHERE {_FINALIZED}""",
        ),
    ]


def _is_reached() -> str:
    return _of("v", lambda visit: levels.is_reached(visit.level))


def links_by_page(dialect: str, crawl_id: int) -> str:
    """`links` with its ids and order, for a query that starts from the pages. That is faster."""
    ids = {
        "_source_id": "v.url_id",
        "_link_id": "l.id",
        "_node_id": "t.node_id",
        "_position": f"({_LINE}) * {2**32} + j.value % r.width",
    }
    source = f"""FROM _visit v CROSS JOIN _url source CROSS JOIN _reference r
LEFT JOIN _url target ON target.id = r.target_id
LEFT JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = r.target_id
CROSS JOIN {_places(dialect)} CROSS JOIN _link l
WHERE source.id = v.url_id AND r.document_id = v.document_id AND l.id = {_LINK_ID}
AND {_of("v", conditions.is_own_page)}"""
    columns = [*(Column(name, sql, "") for name, sql in ids.items()), *_LINK_COLUMNS]
    return View("links", "", columns, source).select(str(crawl_id))


def stored_link_ids(dialect: str) -> sa.ColumnElement[Any]:
    """The id of each link of every document, whether or not a crawl has that."""
    query = sa.text(f"SELECT {_LINK_ID} AS id FROM _reference r CROSS JOIN {_places(dialect)}")
    return query.columns(sa.column("id")).subquery().c.id


@cache
def of_all_crawls(name: str) -> sa.TableClause:
    """The view all_NAME, for Core. Its values come as the database gives them."""
    [view] = (view for view in views() if view.name == name)
    names = ["crawl_id", *(column.name for column in view.columns)]
    return sa.table(f"all_{name}", *map(sa.column, names))


def create_statements(dialect: str) -> list[str]:
    columns = ", ".join(column.name for column in CRAWLS.columns)
    return [
        f"CREATE VIEW crawls AS SELECT {columns} {CRAWLS.source}",
        *(f"CREATE VIEW {view.name} AS {view.select(SHOWN_CRAWL)}" for view in views(dialect)),
        *(f"CREATE VIEW all_{view.name} AS {view.select(None)}" for view in views(dialect)),
    ]


def shadow_statements(dialect: str, crawl_id: int) -> list[str]:
    """Temporary views that make the plain names show another crawl, on one connection."""
    return [f"CREATE TEMP VIEW {v.name} AS {v.select(str(crawl_id))}" for v in views(dialect)]


def is_public(name: str) -> bool:
    return name.removeprefix("all_") in {view.name for view in (*views(), CRAWLS)}
