"""Stored responses as a WARC file. In a .warc.gz, each record is compressed by itself."""

import gzip
import io
from collections.abc import Iterable
from functools import partial
from http.client import responses as phrases
from pathlib import Path
from typing import IO, Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import BufferWARCWriter

from crawldb.compression import decompress
from crawldb.model import StoredFile, header_fields
from crawldb.options import USER_AGENT
from crawldb.subprocesses import map_in_order


def write_warc(batches: Iterable[list[StoredFile]], path: Path, out: IO[bytes]) -> None:
    compress = path.suffix.lower() == ".gz"
    writer = _writer()
    about = {"software": USER_AGENT, "format": "WARC File Format 1.1"}
    out.write(_written(writer, writer.create_warcinfo_record(path.name, about), compress))
    out.writelines(map_in_order(partial(_records, compress), batches))


def _records(compress: bool, files: list[StoredFile]) -> bytes:
    return b"".join(_record(file, compress) for file in files)


def _record(file: StoredFile, compress: bool) -> bytes:
    response = file.response
    body = decompress(response.body)
    headers = {name: value for name, value in response.headers.items() if name and name.isascii()}
    headers["content-length"] = str(len(body))
    head = StatusAndHeaders(
        f"{response.status} {phrases.get(response.status, 'OK')}",
        [(name.title(), _as_ascii(value)) for name, value in header_fields(headers.items())],
        protocol="HTTP/1.1",
    )
    writer = _writer()
    record = writer.create_warc_record(
        file.url,
        "response",
        io.BytesIO(body),
        len(body),
        warc_headers_dict={"WARC-Date": file.fetched_at},
        http_headers=head,
    )
    return _written(writer, record, compress)


def _as_ascii(value: str) -> str:
    """warcio writes nothing else."""
    return "".join(c if c.isascii() else f"%{ord(c):02X}" for c in value)


def _writer() -> Any:
    return BufferWARCWriter(gzip=False, warc_version="1.1")  # its own gzip is at the slowest level


def _written(writer: Any, record: Any, compress: bool) -> bytes:
    writer.write_record(record)
    contents: bytes = writer.get_contents()
    return gzip.compress(contents, 4, mtime=0) if compress else contents
