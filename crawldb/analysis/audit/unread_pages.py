"""The pages that a limit or a pattern kept unread. What lies behind one is not known."""

import re
from collections.abc import Set

from sqlalchemy import and_, or_

from crawldb.analysis.audit.context import Context
from crawldb.model import Outcome, Reason, levels
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, visit
from crawldb.web import endings, notices

_v = visit.c
_IS_A_BACK_OFFICE_OR_FEED = re.compile(r"/(?:wp-)?admin\b|/feed/?$", re.IGNORECASE).search
_UNREAD = (Outcome.QUEUED, Outcome.SKIPPED, Outcome.BLOCKED, Outcome.UNVERIFIED)


def may_hide_links(audit: Context) -> bool:
    """Whether a page that seems an orphan may be linked from one of them."""
    is_left_out = or_(
        _v.outcome == Outcome.QUEUED, _v.reason.in_([Reason.EXCLUDED, Reason.TOO_DEEP])
    )
    left_out = audit.sql.each(audit.visits().where(levels.has_distance(_v.level), is_left_out))
    return not all(_is_no_page(row.url) or notices.is_login_url(row.url) for row in left_out)


def leading_on(audit: Context, url_ids: Set[int]) -> set[int]:
    """Those of some pages that have a click to one."""
    from crawldb.store.packed import unpack

    if not url_ids:
        return set()
    end = visit.alias()
    landing = and_(end.c.crawl_id == _v.crawl_id, end.c.url_id == _v.node_id)
    query = audit.visits(_v.url_id).join(end, landing)
    rows = audit.sql.each(query.where(levels.is_page(end.c.level), end.c.outcome.in_(_UNREAD)))
    if not (unread := {row.url_id for row in rows if not _is_no_page(row.url)}):
        return set()
    pages = audit.documents(_v.url_id, document.c.targets).where(in_list(_v.url_id, url_ids))
    return {
        page.url_id
        for page in audit.sql.each(pages)
        if not unread.isdisjoint(unpack([page.targets])[0].tolist())
    }


def _is_no_page(url: str) -> bool:
    is_a_file = endings.of(url) in endings.BINARY_OR_CODE or endings.of(url) in endings.DATA
    return is_a_file or bool(_IS_A_BACK_OFFICE_OR_FEED(url))
