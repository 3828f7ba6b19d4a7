"""Checks of how pages are linked."""

from itertools import groupby

from sqlalchemy import and_, exists, or_, select

from crawldb.analysis.audit import unread_pages
from crawldb.analysis.audit.context import Context
from crawldb.analysis.audit.registry import Findings, check
from crawldb.model import levels
from crawldb.store.read import lookups
from crawldb.store.schema import conditions, views
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import url, visit
from crawldb.web import addresses, notices, urls


@check(
    "Orphans",
    "No click path leads to these pages.",
    "Link to each from a related page, or remove it if it is no longer wanted.",
)
def orphan(audit: Context) -> Findings:
    if unread_pages.may_hide_links(audit):
        return
    query = audit.pages(visit.c.in_sitemap).where(conditions.is_orphan(visit.c))
    for page in audit.in_url_order(query):
        listed = "in the sitemap, but " if page.in_sitemap else ""
        yield page.url, f"{listed}no click path leads here"


@check(
    "Dead ends",
    "These pages link to no other page of the site.",
    "Give each a link onward, or the site's menu.",
)
def dead_end(audit: Context) -> Findings:
    site = audit.site
    if (
        len(audit.sql.rows(audit.pages().where(conditions.is_meant_to_be_read(visit.c)).limit(2)))
        < 2
    ):
        return  # a site of one page has nowhere to lead
    ends = set(site.url_ids[site.graph.outlinks == 0].tolist())
    for page in sorted(lookups.urls(audit.sql, ends - unread_pages.leading_on(audit, ends))):
        yield page, "links to no other page"


@check(
    "Rank traps",
    "These groups of pages can be entered and never left, so they hoard rank.",
    "Link from a page of each group to the rest of the site.",
)
def rank_trap(audit: Context) -> Findings:
    from crawldb.graph.paths import traps

    site = audit.site
    groups = traps(site.graph, site.starts)
    open_ended = unread_pages.leading_on(audit, {int(site.url_ids[n]) for g in groups for n in g})
    groups = [group for group in groups if open_ended.isdisjoint(site.url_ids[group].tolist())]
    names = iter(lookups.urls(audit.sql, (int(site.url_ids[n]) for group in groups for n in group)))
    for members in sorted(sorted(next(names) for _ in group) for group in groups):
        for page in members:
            other = members[page == members[0]]
            yield page, f"one of {len(members):,} pages that link only to each other, with {other}"


@check(
    "Deep pages",
    "These pages are many clicks from the start.",
    "Link to those that matter from a page nearer the start.",
)
def deep(audit: Context) -> Findings:
    distance = conditions.distance(visit.c)
    query = audit.pages(distance).where(distance > audit.deep)
    for page, clicks in audit.sql.each(
        query.order_by(levels.clicks(visit.c.level).desc(), url.c.url)
    ):
        yield page, f"{clicks} clicks from the start"


@check(
    "Redirect chains",
    "These URLs take more than one redirect to arrive.",
    "Point the first redirect straight at the final URL.",
)
def redirect_chain(audit: Context) -> Findings:
    redirects = views.of_all_crawls("redirects").c
    query = select(*redirects["url", "hops", "final_url"]).where(
        redirects.crawl_id == audit.crawl.id, or_(redirects.hops > 1, redirects.final_url.is_(None))
    )
    for start, hops, final in audit.sql.each(query.order_by(redirects.url)):
        yield start, f"{hops} redirects to {final}" if final else "redirects without end"


@check(
    "Links to redirects",
    "These links go through a redirect, and could name its end.",
    "Change each link to the URL where the redirect ends.",
)
def links_to_redirect(audit: Context) -> Findings:
    final = url.alias()
    redirects = audit.visits(final.c.url).join(final, final.c.id == visit.c.final_id)
    ends = dict(audit.sql.rows(redirects.where(visit.c.internal)))
    targets = redirects.with_only_columns(url.c.url).where(visit.c.internal)
    # A shortlink is meant to redirect, and so is a link to a page that needs a login.
    pairs = (
        (link.source, link.target)
        for link in audit.links_to(targets, "rel")
        if "shortlink" not in link.rel.split() and not notices.is_login_url(ends[link.target])
    )
    for (source, target), _ in groupby(pairs):
        yield source, f"links to {target}, which redirects to {ends[target]}"


@check(
    "Insecure links",
    "These https pages link to or load plain http.",
    "Change each link to https, if its target offers that.",
)
def insecure_link(audit: Context) -> Findings:
    if not audit.sql.value(select(exists(audit.documents().where(_has_scheme("https"))))):
        return
    details = {
        (link.source, f"{'links to' if link.kind in _NOT_LOADED else 'loads'} {link.target}")
        for link in audit.links_to(select(url.c.url).where(_has_scheme("http")), "kind")
        if link.source.startswith("https:")
    }
    yield from sorted(details)


@check(
    "Links to localhost",
    "These pages link to localhost, which works only on their author's machine.",
    "Change each link to the public address, unless it is an example.",
)
def localhost_link(audit: Context) -> Findings:
    starts = [f"{scheme}{host}" for scheme in urls.WEB for host in _LOCAL_HOSTS]
    near = audit.visits().where(~visit.c.internal, or_(*map(url.c.url.startswith, starts)))
    own = {urls.origin_of(root) for root in audit.crawl.state.roots}
    targets = [
        target
        for target in audit.sql.values(near)
        if urls.is_requestable(target)
        and (origin := urls.origin_of(target)) not in own
        and (addresses.is_loopback(urls.hostname(origin)) or "//0.0.0.0" in origin)
    ]
    for link in audit.links_to(select(url.c.url).where(in_list(url.c.url, targets))):
        yield link.source, f"links to {link.target}"


_LOCAL_HOSTS = ("localhost", "127.", "0.0.0.0", "[::1]")
_NOT_LOADED = ("a", "refresh", "link")


def _has_scheme(scheme: str) -> conditions.Condition:
    """As a range, which the index can serve."""
    return and_(url.c.url >= f"{scheme}://", url.c.url < f"{scheme}:/0")
