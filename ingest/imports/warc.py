"""Pages from a WARC file, ours or another crawler's."""

import io
import json
import zlib
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from citeaudit.core.errors import UserError
from citeaudit.core.settings import Fetch
from citeaudit.core.warc_format import FACTS_HEADER
from citeaudit.ingest.web.attempt import Attempt, FetchError
from citeaudit.ingest.web.download import BoundedBody


def is_warc(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(4096)
        if start.startswith(b"\x1f\x8b"):
            start = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, 16)
    except (OSError, zlib.error):
        return False
    return start.startswith(b"WARC/")


def read_warc(path: Path, limits: Fetch) -> Iterator[tuple[Attempt, datetime | None, date | None]]:
    """Another crawler's WARC has a record for each hop, so a URL that redirects is given its destination's page."""
    hops: dict[str, tuple[str, int]] = {}
    for _, record in _records(path):
        if record.rec_type == "response" and record.http_headers and not record.rec_headers.get_header(FACTS_HEADER):
            status, location = record.http_headers.get_statuscode(), record.http_headers.get_header("location")
            if status in ("301", "302", "303", "307", "308") and location:
                hops[_target(record)] = (urljoin(_target(record), location), int(status))
    chains: dict[str, list[list[dict[str, Any]]]] = {}
    for url in hops:
        chain: list[dict[str, Any]] = []
        while url in hops and len(chain) < limits.max_redirects:
            chain.append({"url": url, "status": hops[url][1]})
            url = hops[url][0]
        chains.setdefault(url, []).append(chain)
    for number, record in _records(path):
        try:
            if _target(record) not in hops:
                yield from _pages(record, limits, chains.get(_target(record), []))
        except (ValueError, TypeError, KeyError, zlib.error):
            raise UserError(f"{path.name}, record {number}: it is damaged or cut short. Copy the file again.") from None


def _records(path: Path) -> Iterator[tuple[int, Any]]:
    with path.open("rb") as file:
        try:
            yield from enumerate(ArchiveIterator(file), 1)
        except (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error):
            raise UserError(f"{path.name} is not a whole WARC file, gzipped record by record. Copy it again.") from None


def _target(record: Any) -> str:
    return str(record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")


def _pages(
    record: Any, limits: Fetch, chains: list[list[dict[str, Any]]]
) -> Iterator[tuple[Attempt, datetime | None, date | None]]:
    facts = json.loads(record.rec_headers.get_header(FACTS_HEADER) or "{}")
    if not facts and not (record.rec_type == "response" and record.http_headers):
        return
    fetched_at = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date")).astimezone(UTC).replace(tzinfo=None)
    page = {"url": _target(record), "final_url": _target(record), "redirects": []} | facts
    snapshot = date.fromisoformat(page.pop("round_date")) if facts else None
    body = None
    if record.rec_type == "response":
        page["http_status"] = int(record.http_headers.get_statuscode())
        page["headers"] = {name.lower(): value for name, value in record.http_headers.headers}
        try:
            body = _body(record, limits)
        except FetchError as error:
            page |= {"error_kind": error.kind, "error": str(error)}
    for changes in [{}, *({"url": chain[0]["url"], "redirects": chain} for chain in chains)]:
        yield Attempt(**(page | changes), body=None if body is None else io.BytesIO(body)), fetched_at, snapshot


def _body(record: Any, limits: Fetch) -> bytes:
    file, stream = io.BytesIO(), record.content_stream()
    body = BoundedBody(file, "", limits)
    while chunk := stream.read(65536):
        list(body.write(chunk))
    if getattr(record.raw_stream, "limit", 0) > 0 and not record.raw_stream.read():
        raise ValueError("the record is shorter than it says")
    return file.getvalue()
