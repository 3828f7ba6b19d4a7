"""The product's own functions against public test data."""

import ast
import json
import re

import webencodings

from crawldb.extract.parsers import parse_page
from crawldb.extract.robots import RobotsRules
from crawldb.web import urls
from tests.support import vectors


def test_web_platform_urls():
    entries = json.loads((vectors("wpt-url") / "urltestdata.json").read_text(encoding="utf-8"))
    cases = [
        case
        for case in entries
        if isinstance(case, dict)
        and (case.get("protocol") in ("http:", "https:") or case.get("failure"))
    ]
    assert len(cases) >= 445
    for case in cases:
        # A page's text never holds a lone surrogate: decoding has replaced it.
        href = re.sub("[\ud800-\udfff]", "\ufffd", case["input"])
        found = urls.resolve(case["base"], href) if case["base"] else urls.absolute(href)
        assert found == case.get("href"), case


def test_encodings():
    data = b"".join(
        path.read_bytes() for path in sorted(vectors("html5lib-encoding").glob("*.dat"))
    )
    cases = re.findall(rb"#data\n(.*?)\n#encoding\n(\S+)", data, re.DOTALL)
    assert len(cases) == 81
    for body, label in cases:
        found = parse_page(body, "text/html", None, "turbohtml").encoding
        assert webencodings.lookup(found).name == webencodings.lookup(label.decode()).name, body


def robots_cases():
    field = re.compile(r'^\s*(\w+):\s*((?:\s*"(?:[^"\\]|\\.)*")+|\w+)|^\s*(\})', re.MULTILINE)
    for path in sorted(vectors("robotstxt-spec-test").glob("*.textproto")):
        case = {}
        for name, value, closing in field.findall(path.read_bytes().decode("latin-1")):
            if value.startswith('"'):
                value = ast.literal_eval(f"({value})").encode("latin-1")
            case[name] = value
            if closing and "testurl" in case:
                if case.get("test_type") != "GOOGLE_SPECIFIC":
                    yield case
                case = {"robotstxt": case["robotstxt"]}


KNOWN_DIFFERENCES = [
    # A byte order mark that is cut short is not skipped.
    ("foo", "http://example.com/AnyValue"),
    ("foo", "http://example.com/AnyValue"),
    # Google compares the bytes as written. Here rule and URL are normalised first, so these match.
    ("FooBot", "http://foo.bar/foo/bar/ツ"),
    ("FooBot", "http://foo.bar/foo/bar/ツ"),
    ("FooBot", "http://foo.bar/foo/bar/baz"),
]


def test_robots():
    cases = list(robots_cases())
    wrong = [
        (case["useragent"].decode(), case["testurl"].decode())
        for case in cases
        if RobotsRules(case["robotstxt"], case["useragent"].decode()).allow(
            case["testurl"].decode()
        )
        != (case["expected_outcome"] == "ALLOWED")
    ]
    assert len(cases) == 124
    assert wrong == KNOWN_DIFFERENCES
