"""Of the baseline's links that a crawl did not find broken, those that it did not check at all."""

from collections.abc import Collection, Sequence

from crawldb.analysis.gate.baseline import Known
from crawldb.analysis.gate.known import NamedPages
from crawldb.model import Outcome
from crawldb.store.read import lookups, queries
from crawldb.store.sql import Sql

_ANSWERED = (Outcome.OK, Outcome.BROKEN, Outcome.REDIRECT)
_FAILED = "failed"  # broken, as by a 503, so that its links and ids are not known


def split_off_unchecked(
    sql: Sql, site: NamedPages, entries: Sequence[Known]
) -> tuple[list[Known], list[Known]]:
    """Those that are known to be mended or removed, and the others."""
    if not entries:
        return [], []
    outcomes = _outcomes(
        sql, site, {n for entry in entries for n in (entry.page, entry.target_page)}
    )
    read_every_page = set(queries.outcomes(sql, site.crawl.id, "pages")).issubset(_ANSWERED)
    read_every_page &= not queries.has_failed_pages(sql, site.crawl.id)

    def was_checked(entry: Known) -> bool:
        target, page = outcomes.get(entry.target_page), outcomes.get(entry.page)
        if target and target not in _ANSWERED and (target != _FAILED or "#" in entry.target):
            return False
        if target == Outcome.OK and "#" not in entry.target:
            return True
        # So the link is gone, unless it stands where the crawl did not look.
        was_read = page in _ANSWERED if page else read_every_page
        return was_read and not site.crawl.settings.ignore

    return list(filter(was_checked, entries)), [e for e in entries if not was_checked(e)]


def _outcomes(sql: Sql, site: NamedPages, names: Collection[str]) -> dict[str, str]:
    """Of where a click lands, for those that the crawl met."""
    met = lookups.by_url(sql, [site.crawl.id], [u for name in names for u in site.names.urls(name)])
    landings = lookups.by_ids(sql, site.crawl.id, [row.node_id for row in met])
    outcomes = (_FAILED if end.has_failed else end.outcome for end in landings)
    return dict(zip((site.names.of(row.url) for row in met), outcomes, strict=True))
