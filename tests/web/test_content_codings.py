"""Every coding that is offered is read, up to the limit and no further."""

import gzip
import zlib

import brotli
import pytest

from crawldb.compression import zstd
from crawldb.web import content_codings
from crawldb.web.media import UnreadableError
from tests.server import Reply, page
from tests.support import by_path


def in_two(compress):
    return lambda body: compress(body[:20]) + compress(body[20:])


CODINGS = [
    ("br", brotli.compress),
    ("zstd", zstd.compress),
    ("zstd", in_two(zstd.compress)),
    ("gzip", in_two(gzip.compress)),
]


@pytest.mark.parametrize(("name", "compress"), CODINGS)
def test_pages_and_robots_txt_are_decoded(serve, crawl, name, compress):
    def coded(text):
        return Reply(compress(text.encode()), headers={"Content-Encoding": name})

    rules = coded("# Of this town\nUser-agent: *\nDisallow: /private")
    found = crawl(serve({"/robots.txt": rules, "/": coded(page("/gone", "/private"))}).url)
    assert by_path(found) == {"/": "ok", "/gone": "broken", "/private": "blocked"}


@pytest.mark.parametrize(("name", "compress"), CODINGS)
def test_a_bomb_stops_near_the_limit(name, compress):
    assert 1000 < len(content_codings.decode(compress(bytes(5_000_000)), name, 1000)) < 100_000


@pytest.mark.parametrize(("name", "compress"), CODINGS)
def test_a_body_that_is_cut_short_or_corrupt_is_an_error(name, compress):
    whole = compress(page(*map(str, range(99))).encode())
    for body in (whole[:-30], b"\xff" * 40):
        with pytest.raises(UnreadableError):
            content_codings.decode(body, name, 10_000)


def test_raw_deflate_whose_first_bytes_could_be_a_zlib_checksum():
    bodies = [page(title=f"{letter} {n}").encode()[n:] for letter in "abcd" for n in range(30)]
    streams = {body: zlib.compress(body, wbits=-15) for body in bodies}
    assert any(int.from_bytes(stream[:2]) % 31 == 0 for stream in streams.values())
    for body, stream in streams.items():
        assert content_codings.decode(stream, "deflate", 10_000) == body


@pytest.mark.parametrize(("name", "bits"), [("gzip", 31), ("deflate", 15), ("deflate", -15)])
def test_a_stream_that_lacks_only_its_end_is_whole(name, bits):
    body = page(*map(str, range(99))).encode()
    unclosed = zlib.compressobj(wbits=bits)
    streams = [unclosed.compress(body) + unclosed.flush(zlib.Z_SYNC_FLUSH)]
    checksum_bytes = {31: 8, 15: 4, -15: 0}[bits]
    streams += [zlib.compress(body, wbits=bits)[: -n - 1] for n in range(checksum_bytes)]
    for stream in streams:
        assert content_codings.decode(stream, name, 10_000) == body
