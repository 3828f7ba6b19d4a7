"""Bodies are stored in zstd, against a dictionary of the site's own pages, which halves them."""

import sys
import threading
from collections import deque
from functools import lru_cache

from xxhash import xxh3_64_intdigest

from crawldb.model import Body, Dictionary

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# With a table small enough to stay in a processor's cache beside the parser's.
_PARAMETER = zstd.CompressionParameter
_OPTIONS: dict[int, int] = {_PARAMETER.compression_level: 2, _PARAMETER.hash_log: 15}
_MAGIC = b"\x28\xb5\x2f\xfd"  # which begins no UTF-8 text
_SHORTEST_COMPRESSED = 200
_SAMPLES, _SAMPLE_HEAD, _SAMPLE_TAIL = 16, 12_000, 4_000
_SAMPLE_EVERY = 8
_FIRST_DICTIONARIES, _LATER_DICTIONARIES = (16, 160), 512  # after so many bodies; sections differ

_per_thread = threading.local()

__all__ = ["Compressor", "decompress", "expand_text", "shrink_text", "zstd"]


class Compressor:
    """For one crawl: a dictionary holds parts of the pages that went before."""

    def __init__(self) -> None:
        self._zstd = zstd.ZstdCompressor(options=_OPTIONS)
        self._dictionary: Dictionary | None = None
        self._samples: deque[bytes] = deque(maxlen=_SAMPLES)
        self._count = 0

    def compress(self, body: bytes) -> Body:
        self._count += 1
        if self._count in _FIRST_DICTIONARIES or self._count % _LATER_DICTIONARIES == 0:
            self._renew_dictionary()
        if self._count < _SAMPLES or self._count % _SAMPLE_EVERY == 0:
            self._samples.append(body[:_SAMPLE_HEAD] + body[_SAMPLE_HEAD:][-_SAMPLE_TAIL:])
        data = self._zstd.compress(body, zstd.ZstdCompressor.FLUSH_FRAME)
        return Body(_digest(body), data, self._dictionary)

    def _renew_dictionary(self) -> None:
        # zstd wants eight bytes at least, and none that pass for the head of a trained dictionary.
        data = zstd.compress(bytes(8) + b"".join(self._samples))
        self._dictionary = Dictionary(_digest(data), data)
        self._zstd = zstd.ZstdCompressor(
            options=_OPTIONS, zstd_dict=_unpacked(self._dictionary).as_digested_dict
        )


def decompress(body: Body) -> bytes:
    return zstd.decompress(body.data, _unpacked(body.dictionary) if body.dictionary else None)


def shrink_text(text: bytes) -> bytes:
    """UTF-8 text, compressed if it is long enough to gain."""
    if len(text) < _SHORTEST_COMPRESSED:
        return text
    if not hasattr(_per_thread, "zstd"):
        _per_thread.zstd = zstd.ZstdCompressor(1)  # making one takes longer than using it
    compressor: zstd.ZstdCompressor = _per_thread.zstd
    return compressor.compress(text, zstd.ZstdCompressor.FLUSH_FRAME)


def expand_text(stored: bytes) -> bytes:
    return zstd.decompress(stored) if stored.startswith(_MAGIC) else stored


def _digest(data: bytes) -> int:
    return xxh3_64_intdigest(data) >> 1


@lru_cache(maxsize=32)
def _unpacked(dictionary: Dictionary) -> zstd.ZstdDict:
    return zstd.ZstdDict(zstd.decompress(dictionary.data), is_raw=True)
