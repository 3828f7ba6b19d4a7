"""The private tables. Alembic makes them; `alembic check` holds the migrations to this file.

What a page says (URLs, links, documents, bodies) is stored once and shared by every crawl. What a
crawl learned (visits, ranks, templates) belongs to that crawl. There are no foreign keys: one
writer commits each row together with what it refers to, and checking them would double the cost.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

from crawldb.extract.facts import FACTS

metadata = MetaData()

# Compared by code point on either database, so no order depends on a server's collation.
_TEXT = Text().with_variant(Text(collation="C"), "postgresql")


_TYPES: dict[type, Any] = {str: _TEXT, bool: Boolean, int: BigInteger, bytes: LargeBinary}


def _key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)


crawl = Table(
    "_crawl",
    metadata,
    _key("id"),
    _required("started_at", _TEXT),
    Column("finished_at", _TEXT),
    _required("settings", _TEXT),
    _required("state", _TEXT),
    Column("totals", _TEXT),  # set, with ranks and templates, only while those are up to date
)

url = Table(
    "_url",
    metadata,
    _key("id"),
    _required("url", _TEXT),
    Index("_url_by_text", "url", postgresql_using="hash"),  # a btree entry there is under 3 KB
)

link = Table(
    "_link",
    metadata,
    _key("id"),
    _required("target_id"),
    _required("digest", BigInteger),
    Column("anchor", BigInteger),  # the key that the target must have in _anchor
    Column("fragment", _TEXT),
    _required("kind", _TEXT),
    _required("region", _TEXT),
    _required("rel", _TEXT),
    _required("text", _TEXT),
    Index("_link_by_target", "target_id", "digest"),
)

document = Table(
    "_document",
    metadata,
    _key("id"),
    _required("digest", _TEXT),
    Column("version", Integer, nullable=False, server_default="1"),  # of the extractor
    _required("link_count"),
    _required("targets", LargeBinary),  # distinct URL ids as int32, negated unless clicked
    Column("actions", LargeBinary),  # those of them that only links that act lead to
    _required("link_ids", LargeBinary),  # distinct link ids as int32
    _required("anchors", LargeBinary),  # as in `PageFacts`
    *(Column(fact.name, _TYPES[fact.type], nullable=fact.default is None) for fact in FACTS),
)

# A document's links to one target. `places` is a JSON array that holds, for each of them,
#     ((link id - first_link) * height + line) * width + its rank among the links on that line.
reference = Table(
    "_reference",
    metadata,
    _key("document_id"),
    _key("target_id"),
    _required("partition_id"),
    _required("is_click", Boolean),  # whether any of them is
    _required("first_link"),
    _required("height"),
    _required("width"),
    _required("places", _TEXT),
    # The partition grows with the document id, so a commit dirties only the newest part of this
    # tree however large the site is. PostgreSQL could not skip through the partitions.
    Index(
        "_reference_by_partition", "partition_id", "target_id", "is_click", info={"only": "sqlite"}
    ),
    Index("_reference_by_target", "target_id", info={"only": "postgresql"}),
    sqlite_with_rowid=False,
)
PARTITION_BITS = 15

anchor = Table(
    "_anchor", metadata, _key("document_id"), _key("key", BigInteger), sqlite_with_rowid=False
)

# These three hold what `crawldb.compression` makes.
dictionary = Table(
    "_dictionary",
    metadata,
    _key("id"),
    _required("digest", BigInteger),
    _required("data", LargeBinary),
    Index("_dictionary_by_digest", "digest"),
)

body = Table(
    "_body",
    metadata,
    _key("id"),
    _required("digest", BigInteger),
    Column("dictionary_id", Integer),
    _required("data", LargeBinary),
    Index("_body_by_digest", "digest"),
)

# The last answer that brought a URL's content. Later crawls that find it unchanged share this.
response = Table(
    "_response",
    metadata,
    _key("id"),
    _required("body_id"),
    _required("status"),
    _required("fetched_at", _TEXT),
    _required("headers", _TEXT),  # a line each
)

visit = Table(
    "_visit",
    metadata,
    _key("crawl_id"),
    _key("url_id"),
    _required("level"),  # see crawldb.model.levels
    Column("via_id", Integer),  # the URL whose offer set the level
    _required("internal", Boolean),
    Column("origin_id", Integer),
    _required("outcome", _TEXT),
    _required("node_id"),  # where a click on it lands, past redirects and aliases
    _required("html", Boolean),
    _required("in_sitemap", Boolean),
    Column("document_id", Integer),
    Column("alias_id", Integer),  # its other name, as dir/ is of dir/index.html and the reverse
    Column("location_id", Integer),
    Column("location_fragment", _TEXT),
    Column("final_id", Integer),  # of a redirect; NULL if it never ends
    Column("final_fragment", _TEXT),
    Column("hops", Integer),  # NULL for a loop
    Column("status", Integer),
    Column("reason", _TEXT),
    Column("content_type", _TEXT),
    Column("size", BigInteger),
    Column("elapsed_ms", Integer),
    Column("fetched_at", _TEXT),
    Column("etag", _TEXT),
    Column("modified", _TEXT),
    Column("digest", BigInteger),
    Column("page_headers", _TEXT),  # those that the extractor read, to compare with a 304's
    Column("response_id", Integer),
    Column("forward_id", Integer),  # the URL that a redirect stub leads to
    Column("answer_key", BigInteger),  # which alike answers share; see crawldb.crawler.probes
    Column("repeats", Boolean),  # it says nothing new; see crawldb.crawler.traps
    Column("evidence", _TEXT),  # what its reason rests on, such as the page that a soft 404 is like
    Index(
        "_visit_queue",
        *("crawl_id", "origin_id", "level", "url_id"),
        sqlite_where=text("outcome = 'queued'"),
        postgresql_where=text("outcome = 'queued'"),
    ),
    Index("_visit_by_node", "crawl_id", "node_id"),
    # All that `edges` asks of a target, in an eighth of the table's space, so it stays in cache.
    Index(
        "_visit_as_target",
        *("crawl_id", "url_id", "node_id", "level", "html", "document_id"),
        info={"only": "sqlite"},
    ),
    Index(
        "_visit_by_document",
        *("crawl_id", "document_id"),
        sqlite_where=text("document_id IS NOT NULL"),
        postgresql_where=text("document_id IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

# The rules of the site's own hosts, and of any other that blocked a URL. Other lines are blank.
robots = Table("_robots", metadata, _key("crawl_id"), _key("origin_id"), _required("rules", _TEXT))

rank = Table(
    "_rank",
    metadata,
    _key("crawl_id"),
    _key("url_id"),
    _required("pagerank", Double),
    _required("inlinks"),
    _required("outlinks"),
    sqlite_with_rowid=False,
)

# A link is part of the template on the pages whose URL starts with `section`. One link's sections
# never nest.
template = Table(
    "_template",
    metadata,
    _key("crawl_id"),
    _key("link_id"),
    _key("section", _TEXT),
    sqlite_with_rowid=False,
)

# The same for blocks of text, as their keys in uint32. See crawldb.model.outlines.
text_template = Table(
    "_text_template",
    metadata,
    _key("crawl_id"),
    _key("section", _TEXT),
    _required("blocks", LargeBinary),
    sqlite_with_rowid=False,
)

main_text = Table(
    "_main_text",
    metadata,
    _key("crawl_id"),
    _key("url_id"),
    _required("words"),
    _required("digest", BigInteger),  # of the title and the main text
    Index("_main_text_by_digest", "crawl_id", "digest"),
    sqlite_with_rowid=False,
)

# The texts that the full-text index holds, by their ids there. The index itself, `_search`, is of
# each database's own kind. Both are filled by the first search that needs them.
indexed = Table(
    "_indexed",
    metadata,
    _key("id"),
    _required("digest", BigInteger),
    Index("_indexed_by_digest", "digest"),
)

PER_CRAWL = (visit, robots, rank, template, text_template, main_text)
