"""The public views, each written once for both databases and for one crawl or all of them.

A change here reaches a database only through a new revision: see `frozen_views`.
"""

from typing import NamedTuple

from crawldb import levels
from crawldb.model import CLICKS, MISSING_FRAGMENT
from crawldb.store.tables import SHELF_BITS

SHOWN_CRAWL = (
    "(SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl)"
)
# Sorts what a query found. With a bare x.url, SQLite would visit every row in URL order instead,
# which on a large site is a disk seek for each.
BY_URL = "x.url || ''"
CLICK_KINDS = "(" + ", ".join(f"'{kind}'" for kind in CLICKS) + ")"
# What SQLite and PostgreSQL spell differently.
_SPELLINGS = {
    # Rows `j`, with a `key` and an integer `value`, for the links of the chunk `c`.
    "{places}": (
        "json_each(c.places) j",
        "unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key)",
    ),
    "{shelf}": (f"AND u.shelf = c.id >> {SHELF_BITS}", ""),
    # A condition that seldom holds, so that the planner starts from it.
    "{rarely(}": ("likelihood(", "("),
    "{)}": (", 0.00001)", ")"),
}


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
    distinct: bool = False

    def select(self, dialect: str, crawl: str | None) -> str:
        """The query for one crawl, given as SQL; for all of them if that is None."""
        columns = [f'{column.sql} AS "{column.name}"' for column in self.columns]
        head = ["v.crawl_id"] if crawl is None else []
        return (
            f"SELECT {'DISTINCT ' * self.distinct}{', '.join(head + columns)}\n"
            + in_dialect(self.source, dialect)
            + ("" if crawl is None else f" AND v.crawl_id = {crawl}")
        )


def in_dialect(sql: str, dialect: str) -> str:
    for placeholder, spellings in _SPELLINGS.items():
        sql = sql.replace(placeholder, spellings[dialect != "sqlite"])
    return sql


def distance(visit: str) -> str:
    return f"CASE WHEN {visit}.level < {levels.ORPHAN} THEN {visit}.level / {levels.CLICK} END"


def is_page(visit: str) -> str:
    """Of two twins, only dir/index.html counts."""
    return (
        f"{visit}.level < {levels.ASSET}"
        f" AND ({visit}.twin_id IS NULL OR {visit}.node_id = {visit}.url_id)"
    )


def is_downloaded(visit: str) -> str:
    return f"{visit}.html AND {visit}.document_id IS NOT NULL AND {visit}.node_id = {visit}.url_id"


def is_node(visit: str) -> str:
    return f"{is_downloaded(visit)} AND {visit}.level < {levels.ORPHAN}"


# Of two twins, only dir/index.html holds their links.
HOLDS_LINKS = "(v.twin_id IS NULL OR v.node_id = v.url_id)"
# From a page `v` to its links `l`. Going through _usage lets the planner walk it backwards too.
PLACES = f"""FROM _visit v
JOIN _url source ON source.id = v.url_id AND {HOLDS_LINKS}
JOIN _chunk c ON c.document_id = v.document_id
JOIN {{places}} ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span {{shelf}}
JOIN _link l ON l.id = u.link_id"""
# The same, faster, for a query that starts from the pages.
PLACES_FORWARD = """FROM _visit v
CROSS JOIN _url source CROSS JOIN _chunk c CROSS JOIN {places} CROSS JOIN _link l"""
PLACES_FORWARD_ON = (
    "source.id = v.url_id AND c.document_id = v.document_id AND l.id = j.value / c.span"
    f" AND {HOLDS_LINKS}"
)
LANDING = """JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id"""
LINE = "NULLIF(c.first_line + j.value % c.span, 0)"

_ENDLESS = "(t.outcome = 'redirect' AND t.final_id IS NULL)"
IS_BROKEN = f"""{{rarely(}}n.outcome = 'broken' OR {_ENDLESS} OR (
    l.anchor IS NOT NULL AND n.html AND n.document_id IS NOT NULL AND t.final_fragment IS NULL
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n.document_id AND a.key = l.anchor)){{)}}"""
_BROKEN_REASON = f"""CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT {_ENDLESS} THEN '{MISSING_FRAGMENT}'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END"""
_SETTLED = "IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)"
TEMPLATE = f"""CASE WHEN v.crawl_id {_SETTLED} THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END"""

_URL_COLUMNS = [
    Column("url", "x.url", "The URL, without a fragment."),
    Column("internal", "v.internal", "Whether it is in the scope."),
    Column("outcome", "v.outcome", "queued, ok, redirect, broken, unverified, blocked or skipped."),
    Column("status", "v.status", "The HTTP status; NULL if there was no answer."),
    Column("reason", "v.reason", "Why it is broken, unverified, blocked or skipped."),
    Column("distance", distance("v"), "Fewest clicks from a start; NULL if none leads here."),
    Column("content_type", "v.content_type", "The media type."),
    Column("size", "v.size", "Bytes: of the decoded body if it was read, or else as declared."),
    Column("elapsed_ms", "v.elapsed_ms", "How long the request took."),
    Column("fetched_at", "v.fetched_at", "When the answer was stored, in UTC."),
]
LINK_COLUMNS = [
    Column("source", "source.url", "The page or style sheet that holds the link."),
    Column("target", "target.url", "The URL it names, before redirects; the raw text if invalid."),
    Column("fragment", "l.fragment", "What follows #, or NULL."),
    Column("kind", "l.kind", "a, frame and refresh are clicks; img, script, link, media, css."),
    Column("text", "l.text", "Its text, or else its alt text, label or title."),
    Column("line", LINE, "The line of the source on which its tag starts."),
    Column("region", "l.region", "head, header, nav, main, aside or footer; otherwise body."),
    Column("rel", "l.rel", "Its rel attribute, in lower case."),
    Column("internal", "t.internal", "Whether the target is in the scope."),
    Column(
        "template",
        TEMPLATE,
        "Whether it repeats on most pages of the site or its section; NULL while `ranks` is empty.",
    ),
]

VIEWS = [
    View(
        "urls",
        "Every URL that the crawl met.",
        _URL_COLUMNS,
        f"FROM _visit v JOIN _url x ON x.id = v.url_id WHERE v.level < {levels.PROBE}",
    ),
    View(
        "pages",
        "The URLs in scope that a visitor can navigate to, whatever they answered.",
        [
            *_URL_COLUMNS,
            Column("title", "d.title", "The page's title."),
            Column("canonical", "d.canonical", "The URL of its rel=canonical link."),
            Column("noindex", "d.noindex", "Whether a robots meta tag or header says noindex."),
            Column("nofollow", "d.nofollow", "Whether one says nofollow."),
            Column("in_sitemap", "v.in_sitemap", "Whether a sitemap lists it."),
        ],
        f"""FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE {is_page("v")}""",
    ),
    View(
        "links",
        "Every link, at every place it stands.",
        LINK_COLUMNS,
        f"""{PLACES} JOIN _url target ON target.id = l.target_id
LEFT JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id WHERE TRUE""",
    ),
    View(
        "edges",
        "The graph: clicks from one downloaded page to another, through redirects, counted once.",
        [
            Column("source", "source.url", "The page that holds the link."),
            Column("target", "target.url", "The page where it lands."),
        ],
        f"""{PLACES} {LANDING} JOIN _url target ON target.id = n.url_id
WHERE l.kind IN {CLICK_KINDS} AND {is_node("v")} AND {is_node("n")} AND n.url_id <> v.url_id""",
        distinct=True,
    ),
    View(
        "broken_links",
        "Links to a broken target, an endless redirect, or a fragment that its page lacks.",
        [
            *LINK_COLUMNS,
            Column("status", "n.status", "The HTTP status where its redirects end."),
            Column("reason", _BROKEN_REASON, f"What is wrong, such as '{MISSING_FRAGMENT}'."),
        ],
        f"{PLACES} {LANDING} JOIN _url target ON target.id = l.target_id WHERE {IS_BROKEN}",
    ),
    View(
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
WHERE v.level < {levels.PROBE}""",
    ),
    View(
        "ranks",
        "PageRank with the default parameters. Filled when a crawl stops, and empty while it runs.",
        [
            Column("url", "x.url", "A node of the graph."),
            Column("pagerank", "v.pagerank", "Its share of the rank; the shares sum to 1."),
            Column("inlinks", "v.inlinks", "Edges that lead to it."),
            Column("outlinks", "v.outlinks", "Edges that leave it."),
        ],
        f"FROM _rank v JOIN _url x ON x.id = v.url_id WHERE v.crawl_id {_SETTLED}",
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


def create_statements(dialect: str) -> list[str]:
    columns = ", ".join(column.name for column in CRAWLS.columns)
    return [
        f"CREATE VIEW crawls AS SELECT {columns} {CRAWLS.source}",
        *(f"CREATE VIEW {v.name} AS {v.select(dialect, SHOWN_CRAWL)}" for v in VIEWS),
        *(f"CREATE VIEW all_{v.name} AS {v.select(dialect, None)}" for v in VIEWS),
    ]


def shadow_statements(dialect: str, crawl_id: int) -> list[str]:
    """Temporary views that make the plain names show another crawl, on one connection."""
    return [f"CREATE TEMP VIEW {v.name} AS {v.select(dialect, str(crawl_id))}" for v in VIEWS]
