"""Turns attempts into raw rows. Bodies are read in other processes, so that no page can stall or crash a run."""

import asyncio
import hashlib
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from typing import IO, Any, Self

from citeaudit.core import secrets
from citeaudit.core.ids import new_id, utc_now
from citeaudit.core.settings import Fetch
from citeaudit.ingest.web import content
from citeaudit.ingest.web.attempt import Attempt
from citeaudit.ingest.web.isolation import IsolatedProcess

# One more than the cores, so that none is idle while its next page is on the way.
PROCESSES = min(4, os.cpu_count() or 1) + 1
# HTML this short cannot keep the parser long, so it is not worth the trip to another process.
_HARMLESS_BYTES = 16_000


class Reader:
    def __init__(self, limits: Fetch) -> None:
        self.limits = limits
        self._processes = [IsolatedProcess() for _ in range(PROCESSES)]
        # The last one used is used next, so that no more are started than the work needs.
        self._idle: asyncio.LifoQueue[IsolatedProcess] = asyncio.LifoQueue()
        for process in self._processes:
            self._idle.put_nowait(process)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(process.stop() for process in self._processes))

    async def result(self, attempt: Attempt, kind: str, day: date, pass_number: int) -> dict[str, list[dict[str, Any]]]:
        row = fetch_row(attempt, kind, day, pass_number)
        if not attempt.body:
            return {"fetches": [row]}
        body = await self._content(attempt.body, attempt.headers.get("content-type", ""))
        return {"fetches": [row | {"content_id": body["content_id"]}], "contents": [body]}

    async def main_text(self, gzipped_body: bytes, encoding: str) -> str | None:
        async with self._process() as process:
            text: str | None = await process.call(
                content.main_text, (gzipped_body, encoding), self.limits.max_reading_seconds
            )
        return text

    async def _content(self, body: IO[bytes], content_type: str) -> dict[str, Any]:
        # Only now is a large body brought into memory.
        async with self._process() as process:
            with body:
                body.seek(0)
                data = secrets.redact_bytes(body.read())
            arguments = (data, content_type, int(self.limits.max_page_mb * 1e6), self.limits.max_pdf_pages)
            if len(data) <= _HARMLESS_BYTES and content.media_of(data, content_type) in ("html", "text"):
                row = content.read_content(*arguments)
            else:
                row = await process.call(content.read_content, arguments, self.limits.max_reading_seconds)
            return (row or content.stored_body(data)) | {"content_id": hashlib.sha256(data).hexdigest()[:32]}

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[IsolatedProcess]:
        process = await self._idle.get()
        try:
            yield process
        finally:
            self._idle.put_nowait(process)


def fetch_row(attempt: Attempt, kind: str, day: date, pass_number: int) -> dict[str, Any]:
    return {
        "fetch_id": new_id(),
        "url": attempt.url,
        "round_kind": kind,
        "round_date": day,
        "pass": pass_number,
        "fetched_at": attempt.fetched_at,
        "landed_at": utc_now(),
        "seconds": attempt.seconds,
        "http_status": attempt.http_status,
        "headers": json.dumps(attempt.headers) if attempt.headers else None,
        "redirects": attempt.redirects,
        "final_url": attempt.final_url,
        "retry_after_seconds": attempt.retry_after_seconds,
        "error_kind": attempt.error_kind,
        "error": attempt.error,
        "content_id": None,
    }
