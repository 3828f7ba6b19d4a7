"""Queueing the pages that no link need lead to: those in sitemaps, and the files of a folder."""

from dataclasses import dataclass

from crawldb.crawler.scope import Scope
from crawldb.crawler.stages.sitemaps import Sitemaps
from crawldb.model import levels
from crawldb.store.read import crawls, previous, stored_answers
from crawldb.store.sql import Sql
from crawldb.store.write.state import StateKeeper
from crawldb.store.write.writer import Writer
from crawldb.web import urls


@dataclass
class Orphans:
    sql: Sql
    state: StateKeeper
    scope: Scope
    writer: Writer
    sitemaps: Sitemaps

    def queue(self) -> None:
        settings, state = self.state.crawl.settings, self.state.current
        if state.offline:
            return self._queue_stored()
        may_carry_over = state.only_broken and not settings.folder
        listed = previous.listed(self.sql, state.base or 0) if may_carry_over else None
        if listed is not None:
            self.writer.offer(listed, levels.ORPHAN, in_sitemap=True)
        else:
            self.sitemaps.read(state.roots)
        if settings.folder:
            from crawldb.load.folder import FolderLoader

            self.writer.offer(FolderLoader(settings).html_urls(), levels.ORPHAN)
        return self.state.change(listed=True)

    def _queue_stored(self) -> None:
        """As the last crawl to list them found them."""
        settings = self.state.crawl.settings
        earlier = (c for c in crawls.every(self.sql)[::-1] if c.id < self.state.crawl.id)
        if not (source := next((crawl for crawl in earlier if crawl.state.listed), None)):
            return
        listed = stored_answers.in_sitemaps(self.sql, source.id)
        files = stored_answers.in_folder(self.sql, source.id) if settings.folder else []
        for found in (listed, files):
            own = filter(self.scope.contains, (urls.stored_form(url, settings) for url in found))
            self.writer.offer(own, levels.ORPHAN, in_sitemap=found is listed)
        notes, failed = source.state.sitemap_notes, source.state.failed_sitemaps
        self.state.change(listed=True, sitemap_notes=notes, failed_sitemaps=failed)
