"""Lists of URLs as people really save them."""

import openpyxl
import pytest

import crawldb
from crawldb.crawler.setup import seeds
from tests.server import page
from tests.support import by_path

A, B = "https://a.test/x?list=1,2;3", "https://b.test/é"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"# my list\r\n\r\n  {A}  \r\n{B}\r\n\r\n",
        f"{A}  # the first, of two\n{B}\t#second\n",
        f"URL\r{A}\r{B}\r",
        f'name,url\n"Smith, A","{A}"\nB,{B}\n',
        f'"{A}",first\n{B},second\n',
        f'Audit of a.test;\n;\nTitle;Address\nA;"{A}"\n;\nB;{B}\n',
        f"a.test\n\nurl\n{A}\n{B}\n",
        f'sep=;\nurl;n\n"{A}";1,5\n{B};2\n',
        f'Landing page;Referrer\n"{A}";https://c.test/\n{B};https://c.test/\n',
        f'Link,URL\nhttps://c.test/,"{A}"\nhttps://c.test/,{B}\n',
        f"Canonical\tPage URL\nhttps://c.test/\t{A}\nhttps://c.test/\t{B}\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_form_gives_the_same_seeds(tmp_path, text, encoding):
    (tmp_path / "seeds.csv").write_bytes(text.encode(encoding))
    assert [url for _, url in seeds.read("seeds.csv")] == [A, B]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"name\nAnn\n", "no column of URLs"),
        (b"from,to\nhttp://a.test/,http://b.test/\n", "several columns: from, to"),
        (b"http://a.test/\nnot a url\n", "line 2"),
        (b"htp://a.test/a\nhttp://a.test/\n", "line 1"),
        (b"url\nhttp:/a.test/a\nhttp://a.test/\n", "line 2"),
        (b"http://a.test/a About us\n", "line 1"),
        (b"/about\nhttp://a.test/\n", "line 1"),
        (b"http://a.test/a\nhttp://a.test/b\nlink\nhttp://a.test/c\n", "line 3"),
        (b"My list\nhttp://a.test/,200\nhttp://a.test/a,404\nhttp://a.test/b\n", "no heading"),
        (b"http://a.test/ http://a.test/b\n", "line 1"),
        (b'http://a.test/\n"http://a.test/a\nhttp://a.test/b\n', "quote on line 2"),
        (b"http://a.test/,200\nhttp://a.test/a,404\n", "no heading"),
        (b"http://a.test/\xe9\n", "not UTF-8"),
        (b"PK\x03\x04\0\0", "Cannot read"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, data, says):
    (tmp_path / "seeds.csv").write_bytes(data)
    with pytest.raises(crawldb.UsageError, match=says):
        seeds.read("seeds.csv")


@pytest.mark.parametrize(
    "text", ["a.test\nb.test", "Site,Visits\na.test,1\nb.test,2", "a.test\t1\nb.test\t2\n"]
)
def test_hosts_alone_will_do(tmp_path, text):
    (tmp_path / "seeds.csv").write_text(text)
    assert [url for _, url in seeds.read("seeds.csv")] == ["a.test", "b.test"]


def test_a_workbook_will_do():
    book = openpyxl.Workbook()
    for row in (["Audit"], ["Title", "Page"], ["One", A], ["Two", B]):
        book.active.append(row)
    book.save("seeds.xlsx")
    assert seeds.read("seeds.xlsx") == [(3, A), (4, B)]


def test_seeds_are_starts_of_which_some_may_be_dead(serve, crawl, tmp_path):
    one, two, dead = serve({"/a": page("/b"), "/b": ""}), serve({"/c": ""}), serve({})
    dead.stop()
    (tmp_path / "seeds.txt").write_text(f"{dead.url}d\n{one.url}a\n{two.url[7:]}c\n{two.url}gone")
    found = crawl(seeds="seeds.txt")
    assert by_path(found, "distance") == {"/a": 0, "/b": 1, "/c": 0, "/d": 0, "/gone": 0}
    assert (found.status()["downloaded"], found.status()["dead_listed"]) == (3, 2)
