"""Each decision of a crawl explains itself, and each command that a message suggests runs."""

import ast
import json
import logging
import pickle
import re
import shlex
from pathlib import Path

import pytest

import crawldb
from crawldb.cli import help
from crawldb.cli.commands import PARAMETERS
from crawldb.extract.robots import RobotsRules
from crawldb.messages import ClientWording, Message, command
from tests.server import Reply, page, typed
from tests.support import MILLBROOK, ROOT, cli, prose

PASSWORD = "q7Zr2mK9xW4v"
ROBOTS = """User-agent: other
Disallow: /staff/a/pay

User-agent: *
Disallow: /staff/  # closed
Allow: /staff/a/
Disallow: /staff/*/pay
"""
LINKS = ["/staff/a/pay", "/staff/b", "/drafts/`one`", "/copy", "/hidden", "/shop/x", "/members"]


@pytest.fixture
def site(serve):
    def shop(request):
        missing = page(title="Not found", extra="Sorry, we have no such page.")
        return missing if request.path.startswith("/shop/") else Reply(status=404)

    return serve(
        {
            "/robots.txt": typed(ROBOTS, "text/plain"),
            "/": page(*LINKS, "/cart/add/7", "http://other.invalid/", extra=prose(1)),
            "/copy": page("/deep", extra=f'<link rel=canonical href="/">{prose(2)}'),
            "/hidden": typed(page(extra=prose(3)), "text/html", **{"X-Robots-Tag": "noindex"}),
            "/members": 401,
            "*": shop,
        }
    )


def test_show_says_why(site, crawl, db):
    found = crawl(site.url, db=db, exclude=["/old/", "/dra*/"], max_depth=1)
    expected = {
        "/staff/a/pay": '"Disallow: /staff/*/pay" on line 7',
        "/staff/b": '"Disallow: /staff/" on line 5',
        "%60one%60": "matches /dra*/",
        "/copy": f"names another URL as canonical: {site.url}",
        "/hidden": "X-Robots-Tag header says noindex",
        "/shop/x": f"such as {site.url}shop/crawldb-probe-",
        "/members": "answered 401 (unauthorized)",
        "/deep": "`resume(max_depth=2)`",
        "/cart/add/7": "Its address suggests",
        "other.invalid/": f"scope, which takes in {site.url}",
    }
    for database in (found, crawldb.recrawl(db=db, offline=True, workers=0)):
        for name, why in expected.items():
            assert why in database.show(name)["why"], name
    assert found.show("/hidden")["indexable"] is False
    assert (found.show("/")["why"], found.show("/")["indexable"]) == (None, True)
    assert found.show("/hidden")["headers"]["x-robots-tag"] == "noindex"


@pytest.mark.parametrize(
    ("name", "why"),
    [("/staff/c/pay", "/staff/*/pay"), ("/old/a", "matches /old/"), ("/new", "No rule leaves")],
)
def test_show_names_the_rule_for_a_url_that_was_never_met(site, name, why):
    cli("crawl", site.url, "--exclude", "/old/")
    said = cli("show", name, exits=2).stderr
    assert f"never met {site.origin}{name}" in said and why in said


def test_a_page_in_place_of_robots_txt_is_not_kept():
    assert (
        RobotsRules(b"<p>Hello ann, your token is 4711</p>\nDisallow: /a").text == "\nDisallow: /a"
    )


def test_the_log_has_each_request_and_decision_and_no_secret(site):
    site.routes["/"] += f'<a href="/in/{PASSWORD}"></a><a href="/a?p=2&_wpnonce=0f3a9c77e1"></a>'
    log = cli("crawl", site.url, "-v", "--auth", f"ann:{PASSWORD}", "--exclude", "/dra*/").stderr
    for request in site.log:
        assert f"{request.method} {site.origin}{request.path.replace(PASSWORD, 'REDACTED')}" in log
    for line in (f"blocked {site.url}staff/b: robots", f"broken {site.url}shop/x: It answers 200"):
        assert line in log
    assert "matches /dra*/" in log and "p=2&_wpnonce=REDACTED: Its address" in log
    assert PASSWORD not in log and "0f3a9c77e1" not in log


def test_a_program_gets_the_log_through_logging(site, crawl, caplog):
    with caplog.at_level(logging.INFO, "crawldb"):
        crawl(site.url)
    assert f"ok {site.url}copy" in caplog.messages
    assert not any(message.startswith("GET") for message in caplog.messages)


def suggested(done):
    return [
        shlex.split(line) for line in re.findall(r"`crawldb ([^`]+)`", done.stderr + done.stdout)
    ]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (["crawl", "--max-pages", 2], []),
        (["crawl", "--max-depth", 0], []),
        (["crawl", "--no-bodies"], ["search", "a"]),
        (["crawl"], ["moves"]),
        (["crawl"], ["status", "--crawl", 9]),
        (["crawl"], ["suggest", "/staff/b"]),
        (["crawl"], ["show", "/staff/b"]),
        (["crawl"], ["resume", "--max-depth", 1]),
        (["crawl", "--auth", "a:b"], ["recrawl"]),
    ],
)
def test_a_suggested_command_runs_as_printed_on_the_same_database(site, first, then):
    site.routes["/"] = page("/copy", "/hidden", "/staff/b", extra=prose(1))
    done = cli(first[0], site.url, *first[1:], "--db", "my crawl.db")
    done = cli(*then, "--db", "my crawl.db", exits=None) if then else done
    assert suggested(done)
    for words in suggested(done):
        cli(*words)
    assert not Path("crawl.db").exists()


def test_a_crawl_that_follows_traps_is_never_told_to_drop_its_limit(site):
    site.routes["/"] = page("/copy", "/hidden", extra=prose(1))
    [words] = suggested(cli("crawl", site.url, "--follow-traps", "--max-pages", 1))
    assert words == ["resume", "--max-pages", "2"]


def test_a_check_that_is_not_kept_suggests_itself_with_its_options(site):
    site.routes["/"] = page("/copy", "/hidden", "/staff/b", extra=prose(1))
    options = ["--max-pages", 1, "--accept", "/deep", "--exclude=-it's", "--no-bodies"]
    [words] = suggested(cli("check", site.url, *options, exits=4))
    assert "Passed." in cli(*words).stderr and "--exclude=-it's" in words


def test_a_suggestion_repeats_no_secret(site):
    start = site.url.replace("//", f"//ann:{PASSWORD}@")
    said = cli("check", start, "--cookie", f"a={PASSWORD}", "--max-pages", 1, exits=4).stderr
    assert f"`crawldb check {site.url} --max-pages 0` with your --auth, --cookie" in said
    assert PASSWORD not in said


def test_every_command_and_option_that_the_source_names_exists():
    options = {one.name for parameters in PARAMETERS.values() for one in parameters}
    named = 0
    for file in ROOT.glob("crawldb/**/*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
            first = call.args[0] if name and call.args else None
            if name in ("Message", "Advice", "advising"):
                assert not isinstance(first, ast.JoinedStr), "a site's text would become a template"
            if not isinstance(first, ast.Constant) or file.parent.name == "cli":
                continue
            if name in ("Message", "Advice", "advising"):
                assert options.issuperset(re.findall(r"\{(\w+)\}", first.value)), first.value
            elif name == "command":
                named += 1
                assert {k.arg for k in call.keywords} <= {p.name for p in PARAMETERS[first.value]}
    assert named > 5


def test_a_message_is_a_string_that_each_reader_words():
    said = Message("It has {} and {top}.", "`top` {db}").advising("Run {}.", command("rank", top=3))
    assert said == "It has `top` {db} and `top`. Run `rank(top=3)`."
    assert json.loads(json.dumps(said)) == said == f"{said}"
    copied = pickle.loads(pickle.dumps(said))
    assert ClientWording().of(copied) == "It has `top` {db} and the setting top."


def test_summaries_name_hosts_examples_and_several_seeds(site):
    site.routes["/"] = page("/copy", "/hidden", "/members", "/staff/b", extra=prose(1))
    Path("seeds.txt").write_text("\n".join(site.url + name for name in ("", "copy", "hidden", "a")))
    said = cli("crawl", "--seeds", "seeds.txt").stderr
    assert f"{site.url}, {site.url}copy, {site.url}hidden and 1 more in" in said
    assert f"such as {site.url}members (unauthorized)" in said and f"as {site.url}staff/b" in said


def test_page_has_one_meaning_in_every_count():
    assert "25 pages (1 orphaned)" in cli("crawl", MILLBROOK).stderr
    assert re.search(r"(?m)^pages +25 ", cli("status").stdout)
    assert "26 URLs: 25 pages, and 1 broken" in cli("pages").stderr
    assert "25 URLs: 24 pages, and 1 broken" in (said := cli("distances").stderr)
    assert "No click leads to 1 more page." in said
    assert "No clicks lead to it" in cli("show", "time_capsule.html").stdout


def test_help_groups_every_command_and_every_option_of_a_crawl():
    assert sorted(" ".join(help.COMMANDS.values()).split()) == sorted(PARAMETERS)
    assert re.search(r"Compare crawls:\n  diff ", cli("--help").stdout)
    said = cli("crawl", "--help").stdout
    assert re.search(r"Logging in:\n  --auth", said) and "\nOptions:" not in said
