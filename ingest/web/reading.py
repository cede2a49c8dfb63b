"""Turns attempts into raw rows. Bodies are read in other processes, so that no page can stall or crash a run."""

import asyncio
import hashlib
import json
import os
from datetime import date
from typing import IO, Any

from citeaudit.core import secrets
from citeaudit.core.ids import new_id, utc_now
from citeaudit.core.settings import Fetch
from citeaudit.ingest.web import content, isolation
from citeaudit.ingest.web.attempt import Attempt

# One more than the cores, so that none is idle while its next page is on the way.
PROCESSES = min(4, os.cpu_count() or 1) + 1
# HTML this short cannot keep the parser long, so it is not worth the trip to another process.
_HARMLESS_BYTES = 16_000


class Reader:
    def __init__(self, limits: Fetch) -> None:
        self.limits = limits
        self._turn = asyncio.Semaphore(PROCESSES)

    async def result(self, attempt: Attempt, kind: str, day: date, pass_number: int) -> dict[str, list[dict[str, Any]]]:
        row = fetch_row(attempt, kind, day, pass_number)
        if not attempt.body:
            return {"fetches": [row]}
        body = await self.read(attempt.body, attempt.headers.get("content-type", ""))
        return {"fetches": [row | {"content_id": body["content_id"]}], "contents": [body]}

    async def main_text(self, gzipped_body: bytes, encoding: str) -> str | None:
        async with self._turn:
            return await isolation.call(
                content.main_text, gzipped_body, encoding, seconds=self.limits.max_reading_seconds
            )

    async def read(self, body: IO[bytes], content_type: str) -> dict[str, Any]:
        # Only now is a large body brought into memory.
        async with self._turn:
            with body:
                body.seek(0)
                data = secrets.redact_bytes(body.read())
            arguments = (data, content_type, int(self.limits.max_page_mb * 1e6), self.limits.max_pdf_pages)
            row: dict[str, Any] | None
            if len(data) <= _HARMLESS_BYTES and content.media_of(data, content_type) in ("html", "text"):
                row = content.read_content(*arguments)
            else:
                row = await isolation.call(content.read_content, *arguments, seconds=self.limits.max_reading_seconds)
            return (row or content.stored_body(data)) | {"content_id": hashlib.sha256(data).hexdigest()[:32]}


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
        "is_cut_short": attempt.is_cut_short,
        "content_id": None,
    }
