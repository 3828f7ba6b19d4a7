"""`show`: what is stored of a URL, with the crawl's own rules to say why."""

from typing import Any

from crawldb.analysis import page as pages
from crawldb.analysis.naming import find_page
from crawldb.crawler.explanations import Explainer
from crawldb.crawler.scope import Scope
from crawldb.errors import UnknownPageError
from crawldb.extract.robots import RobotsRules
from crawldb.messages import Message
from crawldb.model import Crawl
from crawldb.store.read import lookups
from crawldb.store.sql import Sql
from crawldb.store.write.state import StateKeeper
from crawldb.web import urls


def show(sql: Sql, crawl: Crawl, page: str, most: int | None) -> dict[str, Any]:
    def rules_of(origin: str) -> RobotsRules:
        return RobotsRules((lookups.robots_rules(sql, crawl.id, origin) or "").encode())

    explainer = Explainer(crawl, Scope(StateKeeper(crawl), lambda _: False), rules_of)
    try:
        visit = find_page(sql, crawl, page)
    except UnknownPageError as error:
        url = urls.link_target(crawl.base_url, page, crawl.settings)[0]
        if not (page.startswith(("/", *urls.WEB)) and urls.is_requestable(url)):
            raise
        said = Message("The crawl never met {}. {}", url, explainer.of_unmet(url))
        raise UnknownPageError(said, error.nearest) from None
    why = explainer.of_answer(visit.url, visit.outcome, visit.reason, visit.status, visit.evidence)
    return pages.show(sql, crawl, visit, why, most)
