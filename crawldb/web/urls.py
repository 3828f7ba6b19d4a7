"""URLs as the WHATWG URL Standard serialises them, and the spelling a crawl stores."""

import codecs
import re
from dataclasses import replace
from fnmatch import fnmatchcase
from urllib.parse import quote, unquote, unquote_to_bytes

import webencodings
from ada_url import URL, check_url, join_url

from crawldb import limits
from crawldb.options import ExtractOptions

WEB = ("http://", "https://")
CUT = "…"  # ends a URL that was too long to keep; a serialised URL is ASCII
# A pattern for a host, and maybe its port, as people write them with no scheme.
BARE_HOST = r"(?:localhost|\d+(?:\.\d+){3}|(?:[\w-]+\.)+[a-z]{2,})(?::\d+)?"

_INLINE = ("data:", "javascript:", "blob:")
_INLINE_LENGTH = 100
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")
_NEEDS_NO_QUOTING = re.compile(r"[\w./~-]*", re.ASCII).fullmatch
_PARAMETER = re.compile(r"[?&;]([^?&;=#/]+)")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


def resolve(base: str, href: str, encoding: str = "utf-8") -> str | None:
    """The URL that `href` names on a page at `base`, with its fragment; None if invalid."""
    try:
        url = join_url(base, href)
        if href.isascii() or encoding.lower().startswith("utf") or not url.startswith(WEB):
            return url
        return join_url(base, _encode_query(href, encoding))
    except ValueError:
        return None


def absolute(text: str) -> str | None:
    try:
        return URL(text).href
    except ValueError:
        return None


def is_requestable(target: str) -> bool:
    """Whether a stored target is a whole, valid http(s) URL."""
    return target.startswith(WEB) and len(target) <= limits.URL_LENGTH and check_url(target)


def origin_of(url: str) -> str:
    """Of a serialised http(s) URL without credentials."""
    return url[: url.index("/", 8)]


def target_of(url: str) -> str:
    """The rest of it: its path and its query."""
    return url[len(origin_of(url)) :]


def without_query(url: str) -> str:
    return url.partition("?")[0]


def path_of(url: str) -> str:
    return without_query(target_of(url))


def directory_of(url: str) -> str:
    """Up to the last slash of the path."""
    return url.partition("?")[0].rpartition("/")[0] + "/"


def last_name(url: str) -> str:
    """Of its path, whether a file's or a directory's."""
    return url.partition("?")[0].rstrip("/").rpartition("/")[2]


def parameter_names(url: str) -> list[str]:
    """Of its query, and of its path, as in /cart;jsessionid=1."""
    return _PARAMETER.findall(url)


def hostname(origin: str) -> str:
    host = origin.split("/")[2]
    return host[1 : host.index("]")] if host.startswith("[") else host.partition(":")[0]


def split_credentials(url: str) -> tuple[str, str]:
    """A serialised http(s) URL without its `user:password`, and those."""
    scheme, _, authority, rest = url.split("/", 3)
    credentials, _, host = authority.rpartition("@")
    return f"{scheme}//{host}/{rest}", credentials


def without_login(typed: str) -> str:
    """Of a URL as someone typed it, valid or not."""
    return re.sub(r"(^\w+://)?.*@", r"\1", typed)


def link_target(
    base: str, href: str, options: ExtractOptions, encoding: str = "utf-8"
) -> tuple[str, str]:
    """The target and fragment to store for a reference. An invalid one keeps its raw text."""
    resolved = resolve(base, href, encoding)
    if resolved is None:
        return _cut(_CONTROLS.sub("", href).strip(), limits.URL_LENGTH), ""
    if resolved.startswith(_INLINE):
        return _cut(resolved, _INLINE_LENGTH), ""
    url, _, fragment = resolved.partition("#")
    if url.startswith(WEB):
        url = stored_form(url, options)
    return _cut(url, limits.URL_LENGTH), fragment[: limits.URL_LENGTH]


def after_redirect(url: str, location: str, options: ExtractOptions) -> tuple[str, str]:
    """As `link_target`. A server may insist on a parameter that is being dropped."""
    target, fragment = link_target(url, location, options)
    if target == url:
        target = link_target(url, location, replace(options, drop_param=()))[0]
    return target, fragment


def stored_form(url: str, options: ExtractOptions) -> str:
    """An http(s) URL without credentials or dropped parameters; in a folder, its file's URL."""
    if "#" in url:  # an app's route
        document, _, route = url.partition("#")
        return f"{stored_form(document, options)}#{_drop_param(route, options.drop_param)}"
    if "@" in url:
        url = split_credentials(url)[0]
    if options.drop_param:
        url = _drop_param(url, options.drop_param)
    if (root := options.folder_url) and (url + "/").startswith(root):
        path = url[len(root) :].partition("?")[0]
        if not _NEEDS_NO_QUOTING(path):
            path = "/".join(quote_name(unquote_to_bytes(name)) for name in path.split("/"))
        return root + path + ("index.html" if path[-1:] in "/" else "")
    return url


def quote_name(name: bytes) -> str:
    """A file name as one path segment. A file has one URL however links spell it."""
    return quote(name, safe="!$&'()*+,;=:@[]")


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + CUT


def _drop_param(url: str, names: tuple[str, ...]) -> str:
    def kept(params: list[str]) -> list[str]:
        return [
            param
            for param in params
            if not any(fnmatchcase(unquote(param.split("=")[0]).lower(), n.lower()) for n in names)
        ]

    path, mark, query = url.partition("?")
    if ";" in path:  # as in /shop;jsessionid=1/page
        segments = (segment.split(";") for segment in path.split("/"))
        path = "/".join(";".join([name, *kept(own)]) for name, *own in segments)
    params = kept(query.split("&")) if mark else []
    return path + ("?" + "&".join(params) if params else "")


def _encode_query(href: str, label: str) -> str:
    """A query is escaped in the page's own encoding, and the rest of a URL in UTF-8."""
    encoding = webencodings.lookup(label)
    if encoding is None:
        return href
    rest, hash_mark, fragment = href.partition("#")
    path, mark, query = rest.partition("?")
    query = _NON_ASCII.sub(lambda run: _escape(run[0], encoding.codec_info), query)
    return path + mark + query + hash_mark + fragment


def _escape(text: str, codec: codecs.CodecInfo) -> str:
    data = codec.encode(text, "xmlcharrefreplace")[0]
    return quote(data, safe="!$()*+,/:=?@[\\]^`{|}")


def twins_of(origin: str) -> list[str]:
    """The other origins with or without www., over http or https, and on the same port."""
    bare = origin.split("/")[2].removeprefix("www.")
    every = (absolute(scheme + www + bare) for scheme in WEB for www in ("", "www."))
    return [origin_of(twin) for twin in every if twin and origin_of(twin) != origin]


def same_site(one: str, other: str) -> bool:
    """Whether two origins differ at most in their scheme, with its port, and in www."""
    if one.startswith("https") != other.startswith("https"):
        one, other = hostname(one), hostname(other)
    else:
        one, other = one.split("/")[2], other.split("/")[2]
    return one.removeprefix("www.") == other.removeprefix("www.")
