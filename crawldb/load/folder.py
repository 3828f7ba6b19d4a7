"""A built site, answered as static hosts answer: with indexes, clean URLs and `_redirects`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crawldb.load import files, redirects
from crawldb.model import Failure, Fault, Mode, Request, Response
from crawldb.options import ExtractOptions
from crawldb.web import urls

_CONDITIONAL = Failure(Fault.LIMIT, "its rule in _redirects depends on the query or the visitor")


class FolderLoader(NamedTuple):
    options: ExtractOptions  # of a crawl of a folder

    def load(self, request: Request, on_response: Callable[[Response], None]) -> None:
        on_response(self.serve(request.url, request.mode))

    def serve(self, url: str, mode: Mode = Mode.STATUS) -> Response:
        """The first rule that matches decides, but a file goes before a rule that is not forced."""
        if mode == Mode.RESOURCE:  # which is spelled as a script asked for it
            url = urls.stored_form(url, self.options)
        from_file = self._from_file(url, mode)
        is_missing = from_file.status == 404
        rules = self.rules
        may_match, is_in_doubt = is_missing or rules.any_forced, False
        for match in rules.matches(self._spellings(url, is_missing)) if may_match else ():
            if match.rule.is_conditional:
                is_in_doubt = True
            elif (is_missing or match.rule.is_forced) and (ruled := self._obey(url, match, mode)):
                return ruled
        return Response(None, failure=_CONDITIONAL) if is_missing and is_in_doubt else from_file

    def html_urls(self) -> Iterator[str]:
        """Of every HTML file that is served, apart from those in hidden directories."""
        found = (self._url + path for path in files.html_paths(self._folder))
        if not self.rules.any_forced:
            return found
        return (url for url in found if self.serve(url).status == 200)

    def lacks_base_path(self, url: str) -> bool:
        """Whether a URL outside the folder, on its host, would name a file if it were inside."""
        path = url.removeprefix(urls.origin_of(self._url) + "/").partition("?")[0]
        return path != "" and self.has_file(urls.stored_form(self._url + path, self.options))

    def has_file(self, url: str) -> bool:
        return self._from_file(url, Mode.STATUS).status != 404

    @property
    def rules(self) -> redirects.RedirectRules:
        return redirects.of_folder(self._folder, self.options.is_on_cloudflare)

    @property
    def _folder(self) -> str:
        return str(self.options.folder)

    @property
    def _url(self) -> str:
        return str(self.options.folder_url)

    def _from_file(self, url: str, mode: Mode) -> Response:
        """dir/ is stored as dir/index.html, so that name stands for any index."""
        path = url[len(self._url) :]
        found = files.read(self._folder, path, mode)
        if found is not None and found.status != 404:
            return found
        if f"/{path}".endswith("/index.html"):
            return files.read(self._folder, path[:-1], mode) or Response(404)
        clean = files.read(self._folder, f"{path}.html", mode) if self.options.clean_urls else None
        if clean is not None and clean.status != 404:
            return clean
        has_index = found is None and self.has_file(f"{url}/index.html")
        return Response(301, {"location": url + "/"}) if has_index else Response(404)

    def _spellings(self, url: str, is_missing: bool) -> list[str]:
        """A rule may give a path from the folder, from the host's root, or with the host too."""
        names = [url.removesuffix("index.html"), url] if url.endswith("/index.html") else [url]
        if self.options.is_on_cloudflare and not is_missing:  # it redirects a.html to a
            names = names[:1] if names[1:] else [url, url.removesuffix(".html")]
        starts = dict.fromkeys([len(urls.origin_of(url)), len(self._url) - 1, 0])
        return [name[start:] for start in starts for name in names]

    def _obey(self, url: str, match: redirects.Match, mode: Mode) -> Response | None:
        """None for a rule that only respells this URL, as from /index.html to /."""
        destination, status = match.destination, match.rule.status
        if status >= 400:
            return Response(status)
        base_path = urls.target_of(self._url)
        if destination[:2].count("/") == 1 and not any(
            path.startswith(base_path) for path in (destination, match.source)
        ):
            destination = self._url + destination[1:]
        target = urls.link_target(url, destination, self.options)[0]
        if target == url:
            return None
        if status == 200 and self.options.is_in_folder(target):
            rewritten = self._from_file(target, mode)
            is_directory = rewritten.status == 301
            return self._from_file(f"{target}/index.html", mode) if is_directory else rewritten
        location = destination.encode().decode("latin-1")  # as a header's bytes are read
        return Response(307 if status == 200 else status, {"location": location})  # or a proxy
