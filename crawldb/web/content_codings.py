"""Undoing Content-Encoding, with a limit on what a small body can swell to."""

import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from crawldb.compression import zstd
from crawldb.model import Fault
from crawldb.web.media import UnreadableError

OFFERED = "gzip, deflate, br, zstd"
GZIP_MAGIC = b"\x1f\x8b"

_ZSTD_MAGIC = (b"\x28\xb5\x2f\xfd", *(bytes([first]) + b"\x2a\x4d\x18" for first in range(80, 96)))
_EMPTY_LAST_BLOCK = b"\x03\x00"
_PIECE = 64 * 1024  # of input at a time, so that many small members take linear time


def decode(body: bytes, content_encoding: str, limit: int) -> bytes:
    """The result is longer than `limit` only if it was cut there."""
    for coding in reversed(content_encoding.lower().replace(" ", "").split(",")[-3:]):
        if coding in _DECODERS and 0 < len(body) <= limit:
            try:
                body, is_whole = _DECODERS[coding](body, limit)
            except (zlib.error, zstd.ZstdError):
                raise _corrupt() from None
            if len(body) <= limit and not is_whole:
                raise UnreadableError("compressed body cut short", Fault.NETWORK)
    return body


def _inflate(data: bytes, limit: int) -> tuple[bytes, bool]:
    """Browsers accept deflate with or without its zlib wrapper."""
    is_zlib = data[0] & 15 == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    bits = 32 + zlib.MAX_WBITS if is_zlib or data.startswith(GZIP_MAGIC) else -zlib.MAX_WBITS
    streams = partial(zlib.decompressobj, bits)
    body, is_whole = _members(streams, (GZIP_MAGIC,), data, limit)
    if not is_whole and len(body) <= limit:
        for ending in _endings(body, is_zlib):
            with suppress(zlib.error):
                if _members(streams, (GZIP_MAGIC,), data + ending, limit) == (body, True):
                    return body, True
    return body, is_whole


def _endings(body: bytes, is_zlib: bool) -> list[bytes]:
    """What a stream may lack though it holds the whole body: its checksum, or an empty last block.

    A server that flushes its compressor, and does not close it, sends such a stream.
    """
    checksum = struct.pack("<II", zlib.crc32(body), len(body))
    if is_zlib:
        checksum = zlib.adler32(body).to_bytes(4)
    return [_EMPTY_LAST_BLOCK + checksum, *(checksum[at:] for at in range(len(checksum)))]


def _members(
    new_stream: Callable[[], Any], magic: tuple[bytes, ...], data: bytes, limit: int
) -> tuple[bytes, bool]:
    """gzip and zstd may hold several streams in a row. Anything else after one is ignored."""
    stream, body, at = new_stream(), bytearray(), 0
    while at < len(data) and len(body) <= limit:
        if stream.eof:
            if not data.startswith(magic, at):
                break
            stream = new_stream()
        piece = data[at : at + _PIECE]
        body += stream.decompress(piece, limit + 1 - len(body))
        at += len(piece) - len(stream.unused_data)
    return bytes(body), stream.eof


def _brotli(data: bytes, limit: int) -> tuple[bytes, bool]:
    import brotli

    stream = brotli.Decompressor()
    try:
        return stream.process(data, output_buffer_limit=limit + 1), stream.is_finished()
    except brotli.error:
        raise _corrupt() from None


def _corrupt() -> UnreadableError:
    return UnreadableError("compressed body is corrupt", Fault.NETWORK)


_DECODERS: dict[str, Callable[[bytes, int], tuple[bytes, bool]]] = {
    **dict.fromkeys(["gzip", "x-gzip", "deflate"], _inflate),
    "br": _brotli,
    "zstd": partial(_members, zstd.ZstdDecompressor, _ZSTD_MAGIC),
}
