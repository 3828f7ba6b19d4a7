"""The secrets of one request and its answer, and the ways in which a site may spell them."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from html.entities import html5
from urllib.parse import unquote

from crawldb.model import Batch, Job, Response

REDACTED = b"REDACTED"

is_secret_name = re.compile(
    r"cookie|auth(?!or(?!i))|token|secret|sess|sid$|[cx]srf|key(?!word)|passw|jwt|^login$|remember",
    re.IGNORECASE,
).search

# These say where a request comes from or goes to, and pages are full of their values.
_OF_THE_REQUEST = re.compile(
    r"Host|Origin|Referer|X-Requested-With|X-Forwarded-(Host|Proto)"
).fullmatch
_SHORTEST, _SHORTEST_OF_LETTERS = 8, 12  # or it may well be a word of the page
_WORD_OR_NUMBER = re.compile(r"[A-Z]?[a-z]+|\d+|[^-_. ]")
_MOST_WORDS, _LONGEST_WORD = 4, 12  # in a typed cookie that is only a setting
_TOKEN_LENGTH = 16
_LONG_RUNS = re.compile(rf"[A-Za-z0-9]{{{_TOKEN_LENGTH},}}|[0-9a-f-]{{36}}").findall


def of_exchange(batch: Batch, job: Job, response: Response) -> frozenset[str]:
    """The credentials that were sent, and the cookies that were sent or set."""
    given = {name: batch.headers.get(name, "") for name in batch.options.secret_names}
    received = (line.partition(";")[0] for line in response.cookies)
    return among(given, [*(job.cookie or "").split(";"), *received])


def among(headers: Mapping[str, str], cookies: Iterable[str]) -> frozenset[str]:
    """In the headers of a login, and in cookies that are each NAME=VALUE."""
    given = dict(headers)
    typed = given.pop("Cookie", "").split(";")
    found = [part for header in given.items() for part in _credentials(*header)]
    for pair in [*typed, *cookies]:
        name, _, value = (part.strip(' "') for part in pair.partition("="))
        may_be_the_login = pair in typed and (
            (typed == [pair] and not given) or not _is_a_setting(value)
        )
        if may_be_the_login or is_secret_name(name) or _looks_like_a_token(value):
            found.append(value)
    found += [unquote(value, errors="surrogateescape") for value in found]
    found += _LONG_RUNS(" ".join(found))  # such as a session's id, without its signature
    return frozenset(filter(_is_long, found))


def pattern_for(secrets: frozenset[str], data: bytes) -> re.Pattern[bytes] | None:
    """For those that the data may hold. Few pages hold any, and this rules that out quickly."""
    possible = [secret for secret in secrets if _longest_plain_run(secret) in data]
    possible.sort(key=lambda secret: (-len(secret), secret))
    return re.compile(b"|".join(map(_any_spelling, possible))) if possible else None


def without(secrets: frozenset[str], text: str, encoding: str) -> str:
    data = text.encode(encoding, "replace")
    pattern = pattern_for(secrets, data)
    return pattern.sub(REDACTED, data).decode(encoding, "replace") if pattern else text


def _credentials(name: str, header: str) -> Iterator[str]:
    is_a_date_or_version = not (is_secret_name(name) or any(map(str.isalpha, header)))
    if _OF_THE_REQUEST(name) or (is_a_date_or_version and not header.isdigit()):
        return
    scheme, _, credentials = header.rpartition(" ")
    yield from (header, credentials, *re.findall(r'\w="?([^",=]+)', header))
    if scheme.lower() == "basic":
        with suppress(ValueError):
            login = b64decode(credentials).decode(errors="surrogateescape")
            yield from (login, login.partition(":")[2])


def _is_a_setting(value: str) -> bool:
    """Such as website2024 or en-gb. A token changes between letters and digits far more often."""
    parts = _WORD_OR_NUMBER.findall(value)
    return len(parts) <= _MOST_WORDS and all(
        (len(part) > 1 or part.isdigit()) and len(part) <= _LONGEST_WORD for part in parts
    )


def _looks_like_a_token(value: str) -> bool:
    """Of a cookie that the site has set. Most of those hold words, a path or a date."""
    parts = [part for part in _WORD_OR_NUMBER.findall(unquote(value)) if part.isalnum()]
    length = sum(map(len, parts))
    return bool(_LONG_RUNS(value)) or _TOKEN_LENGTH <= length < 3 * len(parts)


def _is_long(value: str) -> bool:
    return len(value) >= (_SHORTEST_OF_LETTERS if value.isalpha() else _SHORTEST)


@lru_cache(maxsize=256)
def _longest_plain_run(secret: str) -> bytes:
    return max(re.findall(b"[A-Za-z0-9]+", _encoded(secret)), key=len, default=b"")


@lru_cache(maxsize=256)
def _any_spelling(secret: str) -> bytes:
    return b"".join(map(_spellings, secret))


@cache
def _spellings(character: str) -> bytes:
    """A pattern for it as it is, and as a URL, HTML, JSON, a script or a style sheet escapes it."""
    if character.isascii() and character.isalnum():
        return character.encode()
    code, units = ord(character), character.encode("utf-16-be", "surrogatepass").hex(" ", 2)
    names = (name for name, meant in html5.items() if meant == character and name.endswith(";"))
    references = "|".join([f"#0*{code};", f"#x0*{code:x};", *names])
    escapes = [
        "".join(f"%(?:25)*{byte:02x}" for byte in _encoded(character)),
        f"&(?:amp;)*(?:{references})",
        "".join(rf"\\+u{unit}" for unit in units.split()),
        rf"\\+x?0*{code:x} ?",
        *[r"\+"] * (character == " "),
        *["''|’|&#8217;|&rsquo;"] * (character == "'"),  # as SQL and typographers write it
    ]
    plain = {_encoded(character), character.encode("cp1252", "ignore")} - {b""}
    as_it_is = b"|".join(rb"\\{0,7}" + re.escape(spelling) for spelling in sorted(plain))
    return b"(?:(?i:%s)|%s)" % ("|".join(escapes).encode(), as_it_is)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
