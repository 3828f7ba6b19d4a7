"""The scripts are checked against `types.d.ts`, so it must name the fields that a report has."""

import json
import re
from importlib.resources import files

TYPES = files("crawldb.output.report").joinpath("scripts/types.d.ts").read_text("utf-8")


def declared(interface):
    [body] = re.findall(rf"interface {interface}\b[^{{]*\{{(.*?)^\}}", TYPES, re.DOTALL | re.M)
    return set(re.findall(r"^  (\w+):", body, re.M))


def test_the_types_name_the_fields_of_the_data(manual):
    [text] = re.findall(r'<script id="data".*?>(.*?)</script>', manual.file.read_text("utf-8"))
    data = json.loads(text)
    assert declared("Data") == set(data)
    assert declared("Facts") == set(data["fields"])
    assert declared("FixData") == set(data["fixes"][0])
    assert declared("Group") == set(data["changes"][0])
    assert declared("Group") | declared("AuditGroup") == set(data["audit"][0])
