"""What a page asks for obeys the rules of the crawl, and nothing else leaves the browser."""

import socket
from itertools import pairwise

import pytest

import crawldb
from tests.crawler.rendering.apps import data, needs_a_browser, script, shell, showing
from tests.server import Reply, page, redirect, typed
from tests.support import audited, broken_targets, by_path, prose

pytestmark = needs_a_browser


def robots(path):
    return typed(f"User-agent: *\nDisallow: {path}", "text/plain")


def test_nothing_is_requested_that_the_crawl_would_not(serve, crawl):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        other = f"http://127.0.0.1:{listener.getsockname()[1]}"
        head = f"""<link rel=preconnect href={other}><script src={other}/lib.js></script>
            <script type=speculationrules>
            {{"prefetch": [{{"urls": ["{other}/", "/early"]}}]}}</script>"""
        code = f"""show(links('/gone') + '<form action=/sent></form><iframe src={other}></iframe>');
            const download = Object.assign(document.createElement('a'), {{download: ''}});
            const own = location.origin;
            for (const at of [own, '{other}']) for (const act of [
                () => navigator.sendBeacon(at + '/beacon'),
                () => new WebSocket(at.replace('http', 'ws') + '/socket'),
                () => new EventSource(at + '/events'),
                () => window.open(at + '/popup'),
                () => (new Image().src = at + '/pixel'),
                () => navigator.serviceWorker.register(at + '/service.js'),
                () => fetch(at + '/posted', {{method: 'POST', body: 'x'}}),
                () => Object.assign(download, {{href: at + '/file'}}).click(),
                () => (location.href = at + '/setup.exe'),
                () => new Worker(URL.createObjectURL(new Blob([
                    `fetch('{other}/'); fetch('${{own}}/private/b');
                    new WebSocket('ws{other[4:]}')`]))),
            ]) try {{ act() }} catch {{}}
            document.forms[0].submit();
            for (const url of ['{other}/', '/private/a', '/logout', '/skipped', '/hop/1', '/hop/2'])
                fetch(url).catch(() => {{}});
            library()"""
        hops = {"/hop/1": redirect(other), "/hop/2": redirect("/private/c")}
        site = serve({"/": shell(code, head), "/robots.txt": robots("/private/")} | hops)
        found = crawl(site.url, cookie="sid=one", exclude="/skipped")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert set(site.paths()) == {"/", "/gone", "/hop/1", "/hop/2"}
    assert broken_targets(found) == {("/gone", "not found")} and not audited(found, "script-error")


def test_another_hosts_script_takes_external_and_gets_no_credentials(serve, crawl, tmp_path):
    code = """fetch('/api', {headers: {'X-Key': 'k'}}).then((answer) => answer.json())
        .then((href) => show(links(href))); fetch(document.currentScript.src + '/../closed')"""
    cdn = serve(
        {"/app.js": redirect("/v2.js"), "/v2.js": script(code), "/robots.txt": robots("/closed")}
    )
    app = shell("") + f"<script src={cdn.url}app.js></script>"
    site, login = serve({"/": app, "/api": data("/gone")}), {"auth": "ann:pw", "cookie": "sid=one"}
    found = crawl(site.url, db=tmp_path / "app.db", **login)
    assert by_path(found)["/"] == "unverified" and not cdn.log
    assert not found.check().passed and "external=True" in " ".join(found.caveats())

    found = crawldb.resume(tmp_path / "app.db", external=True, workers=0, **login)
    assert broken_targets(found) == {("/gone", "not found")}
    assert set(cdn.paths()) == {"/app.js", "/v2.js"}
    assert not any(r.headers["Cookie"] or r.headers["Authorization"] for r in cdn.log)
    [asked] = (request.headers for request in site.log if request.path == "/api")
    assert (asked["Cookie"], asked["X-Key"]) == ("sid=one", "k") and asked["Authorization"]


def test_a_public_apps_script_reaches_no_private_address(serve, crawl, tmp_path):
    inside = serve({"/secret": data(1)})
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/index.html").write_text(shell(f"fetch('{inside.url}secret')"))
    found = crawl("dist", base_url="http://town.example/", external=True, exclude="town.example/s")
    assert not inside.log and "may not request" in by_path(found, "reason")["/index.html"]


def test_requests_keep_the_pace_which_counts_against_no_timeout(serve, crawl):
    paths = [f"/part/{number}" for number in range(14)]
    code = f"Promise.all({paths}.map((url) => fetch(url))).then(() => show(links('/again')))"
    site = serve({"/": shell(code), "/again": shell(code)} | dict.fromkeys(paths, data(1)))
    found = crawl(site.url, delay=0.25, timeout=3)
    assert by_path(found) == {"/": "ok", "/again": "ok"}
    assert sorted(path for path in site.paths() if "part" in path) == sorted(paths)
    assert min(b.at - a.at for a, b in pairwise(site.log)) > 0.1


def test_a_page_whose_data_cannot_be_had_says_why(serve, crawl):
    def loading(request):
        return shell(
            f"""show(`<nav>${{links('/', '/x')}}</nav>Loading`);
            fetch({request}).then((answer) => answer.json())
                .then((d) => show(links(d.href ?? '/')))"""
        )

    tries = iter([Reply(status=502), data(1)])
    pages = {
        "/graph": loading("'/graphql', {method: 'POST'}"),
        "/closed": loading("'/private'"),
        "/failing": loading("'/500'"),
        "/members": loading("'/401'"),
        "/sorry": shell("fetch('/private').catch(() => show('Not found. ' + links('/')))"),
        "/flaky": loading("'/flaky-data'"),
    }
    others = {
        "/robots.txt": robots("/private"),
        "/500": 500,
        "/401": 401,
        "/flaky-data": lambda _: next(tries),
    }
    reasons = by_path(crawl(serve({"/": showing(*pages)} | pages | others).url), "reason")
    assert "POST" in reasons["/graph"] and "robots.txt" in reasons["/closed"]
    assert "login" in reasons["/members"] and "robots.txt" in reasons["/sorry"]
    assert "failed" in reasons["/failing"] and reasons["/flaky"] is None


def with_a_list(code):
    """A page that looks complete without its list."""
    frame = f"{prose(0, 40)} ' + links('/beside') + '<div id=list></div>"
    return shell(f"show('{frame}'); const fill = (d) => (list.innerHTML = links(d.href)); {code}")


POST = "{method: 'POST', body: '{}'}"
IF_AN_ARRAY = "(rows) => Array.isArray(rows) && rows.map(fill)"
XHR = "const x = new XMLHttpRequest(); x.open('POST', '/posted');"
LACKING = {
    "/post": (
        f"fetch('/posted', {POST}).then((r) => r.json()).then(fill).catch(() => {{}})",
        "POST",
    ),
    "/array": (f"fetch('/posted', {POST}).then((r) => r.json()).then({IF_AN_ARRAY})", "POST"),
    "/text": (f"fetch('/posted', {POST}).then((r) => r.text()).then(show)", "POST"),
    "/xhr": (f"{XHR} x.onload = () => fill(JSON.parse(x.responseText)); x.send()", "POST"),
    "/socket": ("new WebSocket('ws://' + location.host + '/live').onmessage = fill", "socket"),
    "/stream": ("new EventSource('/live').addEventListener('news', fill)", "socket"),
    "/garbled": ("fetch('/php').then((r) => r.json()).then(fill).catch(() => {})", "/php"),
    "/query": ("""fetch('/graphql', {method: 'POST', body: '{"query": "{ a }"}'})""", "/graphql"),
    "/elsewhere": ("fetch('http://api.test/').then((r) => r.json()).then(fill)", "outside"),
    **{
        f"/app{status}": (f"fetch('/{status}').then((r) => r.ok && r.json())", f"/{status}")
        for status in (500, 400, 401, 429)
    },
}
COMPLETE = {
    "/beacon": f"fetch('/posted', {POST}).then((r) => r.status).catch(() => {{}})",
    "/library": f"{XHR} x.onload = () => Promise.resolve(JSON.parse(x.responseText)); x.send()",
    "/pixel": "fetch('/500'); fetch('http://api.test/pixel', {mode: 'no-cors'})",
    "/declared": "fetch('/skipped').then((r) => r.json()).then(fill).catch(() => {})",
    "/reloader": "new WebSocket('ws://' + location.host, 'vite-hmr').onmessage = fill",
}


def test_a_page_is_unverified_only_if_it_wanted_the_data_that_never_came(serve, crawl):
    pages = {path: with_a_list(code) for path, (code, _) in LACKING.items()}
    pages |= {path: with_a_list(code) for path, code in COMPLETE.items()}
    answers = {"/400": 400, "/php": "<b>Fatal error</b>", "/graphql": data({"errors": [{}]})}
    pages["/throws"] = shell("null.length")
    site = serve({"/": showing(*pages), "/500": 500, "/401": 401, "/429": 429} | answers | pages)
    found = crawl(site.url, exclude="/skipped", retries=0)
    reasons = by_path(found, "reason")
    assert all(why in reasons[path] for path, (_, why) in LACKING.items()), reasons
    assert "threw" in reasons["/throws"] and not any(map(reasons.get, COMPLETE))
    assert found.status()["unseen"] == len(LACKING) + 1 and found.check().incomplete
    assert {link["source"] for link in found.broken()} == {
        site.origin + path for path in (*LACKING, *COMPLETE)
    }
    assert {request.path for request in site.log if request.method == "POST"} == {"/graphql"}


def test_a_resume_runs_a_page_again_whose_data_has_come_since(serve, crawl):
    app = with_a_list("fetch('/api').then((r) => r.json()).then(fill)")
    site = serve({"/": app, "/beside": page("/#gone"), "/api": 500})
    found = crawl(site.url, db="crawl.db")
    assert found.check().incomplete and not broken_targets(found)
    site.routes["/api"] = data({"href": "/lost"})
    found = crawldb.resume(workers=0)
    assert not found.check().incomplete and len(broken_targets(found)) == 2


def test_a_graphql_query_is_sent_within_the_scope_and_nothing_else_is(serve, crawl):
    other = serve({})
    code = f"""const post = (url, query) =>
            fetch(url, {{method: 'POST', body: JSON.stringify({{query}})}});
        post('/graphql', 'mutation {{ seen }}'); post('/search', 'kettle');
        post('{other.url}', '{{ a }}'); fetch('/graphql?query=mutation{{seen}}');
        post('/graphql', '{{ news }}').then((r) => r.json()).then(fill)"""
    site = serve({"/": with_a_list(code), "/beside": page(), "/graphql": data({"href": "/gone"})})
    found = crawl(site.url, external=True)
    assert broken_targets(found) == {("/gone", "not found")} and not found.check().incomplete
    sent = [(request.path, request.body) for request in site.log if "graphql" in request.path]
    assert sent == [("/graphql", b'{"query": "{ news }"}')]
    assert "/search" not in site.paths() and not other.paths()
