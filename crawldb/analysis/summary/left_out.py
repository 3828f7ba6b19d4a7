"""The part of a crawl's account that leaves it conclusive: what the user or the site ruled out."""

from collections.abc import Iterator

from crawldb.analysis.summary import unrendered
from crawldb.messages import Advice, Message, NextRun, command, joined, option
from crawldb.model import Crawl, Outcome, Reason, Totals, count
from crawldb.store.read import lookups, queries
from crawldb.store.sql import Sql

_NAMED = 3
_MOST_CHARACTERS = 150  # of a URL


def left_out(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[str]:
    if crawl.state.offline:
        yield "This crawl read stored answers, and asked the site for nothing."
    yield from _of_the_folder(crawl)
    yield from _by_the_settings(crawl, found, again)
    yield from unrendered.left_out(sql, crawl, found, again)
    if found.actions:
        named = _examples(queries.some_urls(sql, crawl.id, Outcome.SKIPPED, 200, Reason.ACTION))
        yield Message(
            "Skipped {} that may log out or change something, such as {}.",
            count(found.actions, "URL"),
            named,
        ).advising("{follow_actions} requests such URLs.")
    if found.unchecked_external:
        said = Message("{} went unchecked.", count(found.unchecked_external, "external URL"))
        if crawl.settings.external:  # then they lie beside a folder whose host is not known
            yield said.advising("They are outside the folder, so need {base_url} with a host.")
        else:
            yield said.advising("{} checks such links.", again.resume.adding(external=True))
    if found.dead_listed:
        said = Message(
            "Found {} broken among the seeds or in a sitemap.", count(found.dead_listed, "URL")
        )
        yield said.advising("See {}.", command("audit")) if again.is_kept else said
    if found.private:
        said = Message("Skipped {} at private addresses.", count(found.private, "URL"))
        yield said.advising("{allow_private} permits such URLs.")
    if found.blocked:
        named = _examples(queries.some_urls(sql, crawl.id, Outcome.BLOCKED, _NAMED))
        yield f"{count(found.blocked, 'URL')} blocked by robots.txt, such as {named}."
    if found.unverified and (kinds := queries.unverified_as_expected(sql, crawl.id)):
        firsts = lookups.urls(sql, [kind.first for kind in kinds[:_NAMED]])
        named = ", ".join(
            f"{_without_tokens(url)} ({kind.reason})"
            for url, kind in zip(firsts, kinds, strict=False)
        )
        yield f"{count(sum(k.urls for k in kinds), 'URL')} could not be verified, such as {named}."
    yield from crawl.state.sitemap_notes


def _of_the_folder(crawl: Crawl) -> Iterator[str]:
    settings = crawl.settings
    if settings.guessed_url:
        yield Message(
            "Took the folder to be published at {}, as its pages show.", settings.guessed_url
        ).advising("{base_url} names another address, or / for none.")
    if settings.index_pages != ("index.html",):
        yield f"The folder has no index.html, so this starts at {', '.join(settings.index_pages)}."
    yield from crawl.state.folder_notes
    if crawl.state.folder_notes and settings.static_host == "auto":
        other = "Netlify" if settings.is_on_cloudflare else "Cloudflare"
        yield Advice(
            "If {} serves it instead, pass {}.", other, option("static_host", other.lower())
        )


def _by_the_settings(crawl: Crawl, found: Totals, again: NextRun) -> Iterator[str]:
    settings = crawl.settings
    if found.too_deep:
        depth = settings.max_depth or 0
        yield Message(
            "Left out {} more than {} from the start.",
            count(found.too_deep, "URL"),
            count(depth, "click"),
        ).advising("To go further, run {}.", again.resume.adding(max_depth=depth + 1))
    if found.excluded:
        patterns = [option("include", pattern) for pattern in settings.include]
        patterns += [option("exclude", pattern) for pattern in settings.exclude]
        yield Message("Skipped {} by {}.", count(found.excluded, "URL"), joined(", ", patterns))
    if settings.ignore:
        yield f"Passed over the links within {', '.join(settings.ignore)}."


def _examples(urls: list[str]) -> str:
    return ", ".join(list(dict.fromkeys(map(_without_tokens, urls)))[:_NAMED])


def _without_tokens(url: str) -> str:
    """Up to its first parameter, since the later ones hold ids and tokens."""
    address, mark, query = url.partition("?")
    first = query.partition("&")[0]
    name, equals, value = first.partition("=")
    shown = first if value.isalpha() or len(value) < 6 else f"{name}{equals}…"
    return (address + mark + shown)[:_MOST_CHARACTERS]
