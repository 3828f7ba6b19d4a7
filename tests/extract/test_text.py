"""What one page's own markup says of its text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawldb.compression import Compressor, decompress
from crawldb.extract import extractor, main_content, parsers, words
from crawldb.extract.blocks import Blocks
from crawldb.extract.markdown import main_markdown
from crawldb.model import Response
from crawldb.options import ExtractOptions


@pytest.fixture(params=["turbohtml", "html5lib"])
def parser(request):
    return request.param


def parse(html, parser="turbohtml"):
    return parsers.parse_page(html.encode(), "text/html", "utf-8", parser)


def facts(html, parser):
    response = Response(200, {"content-type": "text/html; charset=utf-8"}, html.encode())
    return extractor.extract("http://h/", response, "text/html", ExtractOptions(parser))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<table><tr><td>Ann<td>Sales<tr><th><p>a<p>b</table>", "Ann|Sales|a|b"),
        ("<ol><li>a<li>b<ul><li>c</ul></ol>d<br>e", "a|b|c|d|e"),
        ("<button>a</button><button>b</button><center>c</center>d<form>e</form>", "a|b|c|d|e"),
        ("<p>un<b>bro</b>ken <a href=x>link</a>s", "unbroken links"),
        ("<script>s</script><style>t</style><template>u</template><svg><text>v</svg>a", "a"),
        ("<div><template shadowrootmode=open><p>a</template></div><select><option>x</select>", "a"),
        ("<header>h</header><nav>n</nav><p>a<aside>s</aside><footer>f</footer>", "a"),
        ("<div role=navigation>n</div><p>a<div role=contentinfo>f</div>", "a"),
        ("<p>out<main><header>a</header><nav>n</nav><aside>note</aside></main>out", "a|note"),
        ("<div role=main>a</div>out<main hidden>old</main>", "a"),
        ("<main></main><p>a", "a"),
        ("<header><h1>a</h1></header><blockquote>b<footer>c</footer></blockquote>", "a|b|c"),
        ("<p hidden>x<p style='display: none'>y<p>a<div hidden role=tabpanel>b</div>", "a|b"),
        ("<div style='display:none'><p>until a script shows it</div>", "until a script shows it"),
        ("<body><noscript>Turn scripts on</noscript><p>a", "a"),
        ("<p class=top-menu><a href=a>x</a> <a href=b>y</a><p>a<div id=footer>f</div>", "a"),
        ("<div class=navheader>A long title <a href=a>Up</a> <a href=b>Next</a></div>a", "a"),
        ("<div id=menu><p>Leek soup <a href=a>1</a> <a href=b>2</a></div>", "Leek soup 1 2"),
        ("<div class=unavailable><a href=a>a</a> <a href=b>b</a></div>c", "a b|c"),
        ("<p class=mainMenu><a href=a>x</a> | <a href=b>y</a><p>a", "a"),
        ("<div>x</div><article><h1>A long title</h1></article>", "A long title"),
        ("<p>The page's own text<article>A teaser</article>", "The page's own text|A teaser"),
        ("<meta name=generator content='WordPress 6'><main>a<div id=respond>Reply</div>", "a"),
        ("<div class=has-sidebar><p><a href=a>a</a><p><a href=b>b</a></div>", "a|b"),
        ("<nav>left open<h1>a</h1><p>b", "left open|a|b"),
        ("<h2>a<a href=#a>¶</a></h2>b&nbsp;c", "a|b c"),
        ("<frameset><frame src=a></frameset>", ""),
    ],
)  # fmt: skip
def test_main_text(html, expected, parser):
    tree = parse(html, parser).tree
    before = tree.html
    text = Blocks(main_content.find(tree)).main_text(frozenset())
    assert "|".join(map(str.strip, text.split("\n"))) == expected
    assert tree.html == before


def test_words_stay_apart_in_link_text_headings_and_addresses(parser):
    found = facts(
        "<h1><img alt=Logo></h1><a href=a><div>Kettle</div><div>4.50</div><script>x</script></a>"
        "<a href=b><ul><li>One</ul></a><table><tr><td>Ann<td>ann@town.example<td>Sales</table>",
        parser,
    )
    assert b"\tKettle 4.50" in found.links and found.links.endswith(b"\tOne")
    assert (found.values["emails"], found.values["h1"]) == ("ann@town.example", "Logo")


@pytest.mark.parametrize(
    "html",
    [
        "<label>Email</label><span>ann@town.example</span><span>Sales</span>",
        "Mail<img src=a>ann@town.example",
        "<p>Write to</p>ann<b>@</b>town.example<p>Sales",
    ],
)
def test_an_address_is_told_from_its_neighbours(html, parser):
    assert facts(html, parser).values["emails"] == "ann@town.example"


def test_facts_about_content(parser):
    values = facts(
        "<html lang=de-AT><meta name=Description content=' Two\n lines '><h1> </h1>"
        "<h1>First<br>real <a href=#x>¶</a></h1><link rel=Alternate hreflang=en href=/en/>",
        parser,
    ).values
    assert [values[name] for name in ("lang", "description", "h1", "alternates")] == [
        *("de-AT", "Two lines", "First real"),
        '[["en","http://h/en/"]]',
    ]


@pytest.mark.parametrize("heading", ["C#", "C#¶", "C# 🔗", "# C#", "C# #", "C# §", "C#\u200b"])
def test_a_heading_loses_its_permalink_sign_and_no_more(heading, parser):
    assert facts(f"<meta charset=utf-8><h1>{heading}</h1>", parser).values["h1"] == "C#"


@pytest.mark.parametrize(
    ("text", "count"),
    [("It's 4.50 — café | naïve\n\xa0ok", 5), ("Привет мир", 2), ("東京に行く now", 6), ("", 0)],
)
def test_counting_words(text, count):
    assert words.count(text.encode()) == count


@given(st.lists(st.integers(0, 9), max_size=90), st.booleans())
def test_the_outline_counts_the_words_of_the_text_however_long(sizes, is_marked):
    html = "<main>" * is_marked + "".join(f"<p>{'word ' * size}" for size in sizes)
    blocks = Blocks(main_content.find(parse(html).tree))
    assert blocks.outline().words == len(blocks.main_text(frozenset()).split()) == sum(sizes)


def test_markdown_has_absolute_links_and_nothing_that_acts():
    html = """<base href=/docs/><main><h1>Title<a href=#t>¶</a></h1>
    <p>&lt;script&gt; <a href=a.html>to a</a> <a href="javascript:x()">run</a>
    <img src=i.png alt=pic> <img src="data:image/png;base64,AA" alt=inline>
    <table><tr><td><h2>Laid out</h2><p>by a table</table></main>"""
    assert main_markdown("http://h/", parse(html), frozenset()).split("\n\n") == [
        "# Title",
        r"\<script> [to a](http://h/docs/a.html) run ![pic](http://h/docs/i.png) inline",
        "## Laid out",
        "by a table",
    ]


@given(st.lists(st.binary(max_size=50), min_size=20, max_size=40))
def test_any_body_comes_back_whole(bodies):
    compressor = Compressor()
    stored = [compressor.compress(b"\x37\xa4\x30\xec" + body) for body in bodies]
    assert [decompress(body)[4:] for body in stored] == bodies
    assert stored[-1].dictionary
