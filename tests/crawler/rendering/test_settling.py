"""A page is read once it has settled, and one that never does costs only itself."""

import os
import signal
import threading

import psutil
import pytest

from crawldb import limits
from crawldb.load.browser import program
from tests.crawler.rendering.apps import data, needs_a_browser, script, shell, showing
from tests.support import audited, broken_targets, by_path, prose, start_cli, wait_until

pytestmark = needs_a_browser

# Each ends by calling `done`, beside a menu and text that make the page look finished before that.
LATE = {
    "timer": "setTimeout(done, 1500)",
    "timers": "setTimeout(() => fetch('/data').then(() => setTimeout(done, 400)), 400)",
    "interval": "let n = 0; setInterval(() => ++n == 9 && done(), 90)",
    "by-the-clock": "const at = Date.now(); setInterval(() => Date.now() - at > 900 && done(), 50)",
    "by-the-date": "const at = new Date(); setInterval(() => new Date() - at > 900 && done(), 50)",
    "fresh-db": "indexedDB.open('shop').onupgradeneeded = done",
    "frames": "requestAnimationFrame(() => requestAnimationFrame(done))",
    "in-view": "new IntersectionObserver(done).observe(app)",
    "slow-data": "fetch('/slow').then((answer) => answer.json()).then(done)",
    "xhr": "const x = new XMLHttpRequest(); x.open('GET', '/data'); x.onload = done; x.send()",
    "import": "import('/first.js').then((first) => first.more()).then(done)",
    "splash": "show('Loading...'); setTimeout(done, 8000)",
    "shadow": "app.attachShadow({mode: 'open'}).innerHTML = links('/from/shadow')",
    "restless": "setInterval(() => { document.title = Math.random(); done() }, 10)",
    "fresh": "localStorage.a || document.cookie || done(); localStorage.a = document.cookie = 1",
}


def test_late_content_is_read(serve, crawl):
    def slow(_):
        threading.Event().wait(0.7)
        return data(1)

    pages = {
        f"/{name}{again}": shell(
            f"show('<p>{prose(name, 20)}</p>' + links('/'));"
            f"const done = () => show(links('/from/{name}{again}')); {code}"
        )
        for name, code in LATE.items()
        for again in ("", *"bcd" * (name.startswith("fresh")))
    }
    modules = {
        "/first.js": script("export const more = () => import('/second.js')"),
        "/second.js": script(""),
    }
    site = serve({"/": showing(*pages), "/data": data(1), "/slow": slow} | pages | modules)
    assert {target for target, _ in broken_targets(crawl(site.url))} == {f"/from{p}" for p in pages}


def test_a_navigation_is_a_redirect_and_an_error_is_audited(serve, crawl):
    pages = {
        "/assign": "<script>location.href = '/end#part'</script>",
        "/later": shell("setTimeout(() => location.replace('/gone'), 300)"),
        "/tidy": shell("history.replaceState(null, '', '/tidy/?page=1'); show(links('/end'))"),
        "/reload": shell("show(links('/end')); location.reload()"),
        "/throws": shell("show(links('/end')); null.length"),
        "/rejects": shell("show(links('/end')); Promise.reject(new Error('no\\nluck'))"),
    }
    found = crawl(serve({"/": showing(*pages), "/end": "<p id=part>"} | pages).url)
    assert set(by_path(found, "reason", "urls").items()) >= {("/assign", "by script")}
    assert set(by_path(found, "hops", "redirects")) == {"/assign", "/later"}
    assert broken_targets(found) == {("/later", "not found")}
    assert audited(found, "script-error") == {"/throws", "/rejects"}
    assert "Error: no luck" in [row["detail"] for row in found.audit("script-error")]


def test_a_page_that_misbehaves_costs_only_itself(serve, crawl):
    ended = threading.Event()
    bad = {
        "/spin": shell("for (;;);"),
        "/huge": shell("show('<p hidden>' + 'x'.repeat(34e6))"),
        "/crash": shell("const all = []; for (;;) all.push(new Array(3e7).fill(1.5))"),
        "/hangs": shell(
            "show(links('/') + '<p>Loading...'); fetch('/never').then(() => show('in'))"
        ),
        "/reloads": shell("location.reload()"),
        "/polls": shell("show(links('/gone-too')); fetch('/never')"),
    }
    good = {
        "/dialogs": shell("alert(1); confirm(2); prompt(3); print(); show(links('/gone'))"),
    }
    site = serve(
        {
            "/": showing(*bad, *good),
            "/never": lambda _: ended.wait(60) and 404,
        }
        | bad
        | good
    )
    found = crawl(site.url, timeout=8)
    outcomes, reasons = by_path(found), by_path(found, "reason")
    ended.set()
    assert {path for path in outcomes if outcomes[path] == "unverified"} == set(bad), str(reasons)
    assert {outcomes[path] for path in good} == {"ok"}
    assert outcomes["/gone"] == outcomes["/gone-too"] == "broken"


@pytest.mark.parametrize("event", ["pagehide", "beforeunload"])
def test_a_page_that_hangs_as_it_is_left_costs_the_next_nothing(serve, crawl, event):
    hangs = f"addEventListener('{event}', () => {{ for (;;); }})"
    site = serve(
        {
            "/": showing("/hangs"),
            "/hangs": shell(f"show(links('/next')); {hangs}"),
            "/next": showing("/gone"),
        }
    )
    outcomes = by_path(crawl(site.url, timeout=15))
    assert outcomes == {"/": "ok", "/hangs": "ok", "/next": "ok", "/gone": "broken"}


@pytest.mark.parametrize("how", ["kill", "kill the group", "interrupt"])
def test_no_browser_outlives_the_crawl(serve, how):
    site = serve({"/": shell("fetch('/running').then(() => { for (;;); })"), "/running": data(1)})
    crawler = start_cli("crawl", site.url, "--workers", 0, start_new_session=True)
    wait_until(lambda: "/running" in site.paths())
    started = psutil.Process(crawler.pid).children(recursive=True)
    assert any("--type=renderer" in " ".join(one.cmdline()) for one in started)
    if how == "kill":
        crawler.kill()
    else:
        os.killpg(crawler.pid, signal.SIGINT if how == "interrupt" else signal.SIGKILL)
    assert "Traceback" not in crawler.communicate()[1]
    wait_until(lambda: not any(map(_is_alive, started)))


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_what_loads_on_scrolling_is_read_within_a_limit(serve, crawl, monkeypatch):
    monkeypatch.setattr(limits, "SCROLLS", 8)

    def feed(name, last, watch):
        return shell(f"""show('<div id=list></div><div id=end></div>'); let n = 0;
            const row = () => `<p style="height: 1500px">${{links('/{name}/' + n++)}}</p>`;
            const add = () => list.insertAdjacentHTML('beforeend', row());
            const more = () => n < {last} && fetch('/data?' + n).then(add);
            add(); {watch}""")

    observing = "new IntersectionObserver(([e]) => e.isIntersecting && more()).observe(end)"
    listening = """addEventListener('scroll', () => {
        history.replaceState(null, '', '/elsewhere');
        scrollY + innerHeight > document.body.scrollHeight - 50 && more() })"""
    windowed = shell("""show('<div style="height: 5000px"><p id=rows></p></div>');
        (onscroll = () => (rows.innerHTML = links('/w/' + Math.round(scrollY / 1024))))()""")
    pages = {"/a": feed("a", 4, observing), "/b": feed("b", 4, listening), "/w": windowed}
    pages["/edge"] = shell(f"""show('<p>{prose(0)}</p><div id=end style="margin-top: 4001.5px">');
        new IntersectionObserver(([e]) => e.isIntersecting && show(links('/far'))).observe(end)""")
    pages["/endless"] = feed("endless", 10**9, observing)
    data_for = {f"/data?{n}": data(1) for n in range(20)}
    found = crawl(serve({"/": showing(*pages)} | pages | data_for).url)
    targets = {target for target, _ in broken_targets(found)}
    assert targets >= {f"/{name}/{n}" for name in ("a", "b", "w", "endless") for n in range(4)}
    outcomes = by_path(found)
    assert [outcomes[path] for path in pages] == ["ok"] * 4 + ["unverified"] and "/far" in targets


@needs_a_browser
def test_a_browser_that_does_not_start_gives_way_to_the_next(serve, crawl, tmp_path, monkeypatch):
    broken = tmp_path / "chromium-headless-shell"
    broken.write_text("#!/bin/sh\necho 'No usable sandbox!' >&2; exit 1\n")
    broken.chmod(0o755)
    (tmp_path / "google-chrome").symlink_to(program.find(None)[0])
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    site = serve({"/": shell("show(links('/gone'))")})
    assert crawl(site.url).status()["broken"] == 1
    assert "could not start its sandbox" in " ".join(crawl(site.url, browser=broken).caveats())
