"""Checks of what URLs answer, where that is doubtful but not a broken link."""

from sqlalchemy import and_, exists, func, or_, select

from crawldb.analysis.audit.context import Context
from crawldb.analysis.audit.registry import Findings, Needs, check
from crawldb.model import Outcome, levels
from crawldb.store.schema import conditions
from crawldb.store.schema.tables import anchor, document, link, main_text, url, visit
from crawldb.web import notices

_MOST_WORDS_IN_AN_ERROR = 150


@check(
    "Listed but broken",
    "These seeds, or URLs in a sitemap, are broken.",
    "Take each off its list, or restore the page.",
)
def listed_but_broken(audit: Context) -> Findings:
    end = visit.alias()
    query = audit.visits(visit.c.in_sitemap, end.c.reason).join(
        end, and_(end.c.crawl_id == visit.c.crawl_id, end.c.url_id == visit.c.node_id)
    )
    is_listed = or_(
        visit.c.in_sitemap, and_(levels.is_start(visit.c.level), visit.c.via_id.is_(None))
    )
    is_dead = end.c.outcome.in_([Outcome.BROKEN, Outcome.REDIRECT])
    for page in audit.in_url_order(query.where(is_listed, is_dead)):
        where = "in the sitemap" if page.in_sitemap else "a seed"
        yield page.url, f"{where}, but broken: {page.reason or 'redirects without end'}"


@check(
    "Error pages that answer 200",
    "These pages answer 200, and say that they are not found.",
    "Have the server answer 404, and remove the links to them.",
    Needs.CONTENT_FACTS,
)
def soft_404(audit: Context) -> Findings:
    own = and_(main_text.c.crawl_id == visit.c.crawl_id, main_text.c.url_id == visit.c.url_id)
    query = audit.pages(*document.c["title", "h1"]).outerjoin(main_text, own)
    is_short = func.coalesce(main_text.c.words, 0) <= _MOST_WORDS_IN_AN_ERROR
    for page in audit.in_url_order(query.where(is_short, conditions.is_meant_to_be_read(visit.c))):
        if notices.is_error_page(page.title, page.h1) and not notices.is_error_url(page.url):
            said = page.title if notices.is_error_page(page.title, None) else page.h1
            yield page.url, f'answers 200, but says "{said}"'


@check(
    "Redirects to the home page",
    "These URLs redirect to the home page, which search engines take for not found.",
    "Redirect each to the page that replaces it, or let it answer 404.",
)
def redirect_to_home(audit: Context) -> Findings:
    final = url.alias()
    query = audit.visits(final.c.url.label("end")).join(final, final.c.id == visit.c.final_id)
    roots = audit.crawl.state.roots
    homes = {root + name for root in roots for name in ("", "index.html")}
    pages = query.where(visit.c.internal, levels.is_reached(visit.c.level))
    for page in audit.in_url_order(pages.where(~levels.is_start(visit.c.level))):
        is_home = page.end in homes or (notices.is_home_url(page.end) and "?" not in page.end)
        is_a_name_for_it = notices.is_home_url(page.url) or f"{page.url}/" in homes
        # With a query, it most often sets a language or a currency and goes back.
        if is_home and page.end.startswith(roots) and not is_a_name_for_it and "?" not in page.url:
            yield page.url, f"redirects to {page.end}"


@check(
    "Script errors",
    "A script on each of these pages threw an error that nothing caught.",
    "Open the page with the browser's console, and mend the script.",
)
def script_error(audit: Context) -> Findings:
    errors = document.c.script_errors
    for page in audit.in_url_order(audit.pages(errors).where(errors.is_not(None))):
        yield page.url, "; ".join(page.script_errors.split("\n"))


@check(
    "Missing sections on other sites",
    "These links name an id that another site's page lacks, unless a script adds it.",
    "Follow each link, and change it if it does not land on the right section.",
)
def external_fragment(audit: Context) -> Findings:
    if not audit.crawl.settings.external:
        return
    end = visit.alias()
    has_it = exists().where(
        anchor.c.document_id == end.c.document_id, anchor.c.key == link.c.anchor
    )
    missing = (
        audit.visits(link.c.fragment)
        .join(end, and_(end.c.crawl_id == visit.c.crawl_id, end.c.url_id == visit.c.node_id))
        .join(link, link.c.target_id == visit.c.url_id)
        .where(~end.c.internal, end.c.document_id.is_not(None), visit.c.final_fragment.is_(None))
        .where(link.c.anchor.is_not(None), ~has_it)
    )
    lacking = {tuple(row) for row in audit.sql.rows(missing)}
    for one in audit.links_to(select(missing.subquery().c.url), "fragment") if lacking else ():
        if (one.target, one.fragment) in lacking:
            yield one.source, f"links to {one.target}#{one.fragment}, an id that the page lacks"
