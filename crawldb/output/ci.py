"""The result of `check`, in the formats that CI systems read."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, fields, replace
from typing import IO, Any
from urllib.parse import quote, unquote, urlsplit
from xml.etree import ElementTree

from crawldb.analysis.results import Finding, Gate
from crawldb.model import Rows
from crawldb.output.table import cell
from crawldb.output.text import plain
from crawldb.version import __version__
from crawldb.web import urls

_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_SARIF_RESULTS = 25_000  # that GitHub takes
_RULES = {
    "broken-link": "A link is broken.",
    "noindex": "A start page, or most pages, turned noindex.",
    "assert-empty": "A query that must give no row gave one.",
    "incomplete": "The crawl did not see the whole site.",
}


def as_rows(gate: Gate) -> Rows:
    return Rows([field.name for field in fields(Finding)], map(astuple, gate.findings))


def write_junit(gate: Gate, out: IO[str]) -> None:
    """A failed case for each finding, and a passed one for each rule that has none."""
    findings = _with_incomplete(gate)
    clean = [rule for rule in gate.rules if all(finding.rule != rule for finding in findings)]
    counts = {
        "tests": str(len(findings) + len(clean)),
        "failures": str(len(findings)),
        "errors": "0",
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="crawldb")
    names: Counter[str] = Counter()
    for finding in findings:
        where = cell(finding.file or finding.url) + (f":{finding.line}" if finding.line else "")
        name = cell(f"{where} {finding.target or ''}".strip() or finding.rule)
        names[name] += 1
        name += f" ({names[name]})" * (names[name] > 1)  # GitLab keeps one case of each name
        place = {"file": plain(finding.file), "line": plain(finding.line)}
        known = {key: value for key, value in place.items() if value}
        case = ElementTree.SubElement(suite, "testcase", known, classname=finding.rule, name=name)
        failure = ElementTree.SubElement(case, "failure", message=plain(finding.message))
        failure.text = plain(f"{where}: {finding.message}")
    for rule in clean:
        ElementTree.SubElement(suite, "testcase", classname=rule, name="no findings")
    ElementTree.indent(root)
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n')


def write_github(gate: Gate, out: IO[str]) -> None:
    for finding in _with_incomplete(gate):
        place = {"file": finding.file, "line": finding.file and finding.line, "title": finding.rule}
        properties = ",".join(
            f"{key}={_github(value).replace(':', '%3A').replace(',', '%2C')}"
            for key, value in place.items()
            if value
        )
        # Past its tenth annotation GitHub shows only the message, so that names the page too.
        page = f"{cell(finding.url)}: " if cell(finding.url) not in finding.message else ""
        out.write(f"::error {properties}::{_github(page + finding.message)}\n")


def write_sarif(gate: Gate, out: IO[str]) -> None:
    findings = _with_incomplete(replace(gate, findings=gate.findings[: _MOST_SARIF_RESULTS - 1]))
    texts = ("shortDescription", "fullDescription", "help")
    rules = [
        {"id": rule} | {name: {"text": says} for name in texts} for rule, says in _RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "crawldb", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not gate.incomplete}],
        "results": list(map(_sarif_result, findings)),
    }
    json.dump({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, out, indent=2)
    out.write("\n")


WRITERS: dict[str, Callable[[Gate, IO[str]], None]] = {
    "junit": write_junit,
    "github": write_github,
    "sarif": write_sarif,
}


def _with_incomplete(gate: Gate) -> list[Finding]:
    return gate.findings + ([Finding("incomplete", "", gate.incomplete)] if gate.incomplete else [])


def _github(value: object) -> str:
    return plain(value).replace("%", "%25")


def _sarif_result(finding: Finding) -> dict[str, Any]:
    # Square brackets would make a link of a site's text.
    message = plain(finding.message).replace("[", "\\[").replace("]", "\\]")
    # GitHub refuses a whole file in which a result has no location, or an http(s) one.
    page = unquote(urlsplit(finding.url).path) if finding.url.startswith(urls.WEB) else ""
    uri = quote((finding.file or page).lstrip("/") or "index.html")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": max(finding.line or 1, 1)}}
    return {
        "ruleId": finding.rule,
        "level": "error",
        "message": {"text": message},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint or finding.rule},
    }
