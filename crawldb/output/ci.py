"""The result of `check`, in the formats that CI systems read."""

import json
from collections.abc import Callable
from dataclasses import astuple, fields
from typing import IO, Any
from urllib.parse import quote
from xml.etree import ElementTree

from crawldb.analysis.results import Finding, Gate
from crawldb.model import Rows
from crawldb.output.text import plain
from crawldb.version import __version__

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
    for finding in findings:
        where = (finding.file or finding.url) + (f":{finding.line}" if finding.line else "")
        name = plain(f"{where} {finding.target or ''}".strip() or finding.rule)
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
        page = f"{finding.url}: " if finding.url and not finding.file else ""
        out.write(f"::error {properties}::{_github(page + finding.message)}\n")


def write_sarif(gate: Gate, out: IO[str]) -> None:
    rules = [{"id": rule, "shortDescription": {"text": says}} for rule, says in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "crawldb", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not gate.incomplete}],
        "results": [_sarif_result(finding) for finding in _with_incomplete(gate)],
    }
    json.dump({"version": "2.1.0", "runs": [run]}, out, indent=2)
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
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": "error",
        "message": {"text": message},
    }
    if finding.url:
        uri = quote(finding.file) if finding.file else finding.url
        region = {"region": {"startLine": finding.line}} if finding.line else {}
        result["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}]
    return result
