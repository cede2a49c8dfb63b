"""Turns attempts into raw rows. Bodies are read in other processes, so that no page can stall or crash a run."""

import hashlib
import json
import logging
import os
from collections.abc import Callable
from datetime import date
from typing import IO, Any, TypeVar

import anyio
import anyio.to_process

from citeaudit import secrets
from citeaudit.ids import new_id, utc_now
from citeaudit.settings import Fetch
from ingest.web import content
from ingest.web.attempt import Attempt

_MAX_PROCESSES = 4
# HTML this short cannot keep the parser long, so it is not worth the trip to another process.
_HARMLESS_BYTES = 16_000
# asyncio warns when it finds that a reader has already been stopped, which is no news to the user.
logging.getLogger("asyncio").setLevel(logging.ERROR)
Value = TypeVar("Value")


class Reader:
    def __init__(self, limits: Fetch) -> None:
        self.limits = limits
        self._processes = anyio.Semaphore(min(_MAX_PROCESSES, os.cpu_count() or 1))

    async def result(self, attempt: Attempt, kind: str, day: date, pass_number: int) -> dict[str, list[dict[str, Any]]]:
        contents = [await self._content(attempt.body, attempt.headers.get("content-type", ""))] if attempt.body else []
        return {
            "fetches": [fetch_row(attempt, kind, day, pass_number) | {"content_id": row["content_id"]} for row in contents]
            or [fetch_row(attempt, kind, day, pass_number)],
            "contents": contents,
        }

    async def main_text(self, gzipped_body: bytes, encoding: str) -> str | None:
        async with self._processes:
            return await self._read(content.main_text, gzipped_body, encoding)

    async def _content(self, body: IO[bytes], content_type: str) -> dict[str, Any]:
        async with self._processes:
            with body:
                body.seek(0)
                data = secrets.redact_bytes(body.read())
            limits = (int(self.limits.max_page_mb * 1e6), self.limits.max_pdf_pages)
            is_harmless = len(data) <= _HARMLESS_BYTES and content.media_of(data, content_type) in ("html", "text")
            row = await self._read(content.read_content, data, content_type, *limits, is_harmless=is_harmless)
            return (row or content.stored_body(data)) | {"content_id": hashlib.sha256(data).hexdigest()[:32]}

    async def _read(self, function: Callable[..., Value], *arguments: object, is_harmless: bool = False) -> Value | None:
        """None if the parser fails, crashes or takes too long, which makes the page unreadable and nothing worse."""
        try:
            if is_harmless:
                return function(*arguments)
            with anyio.fail_after(self.limits.max_reading_seconds):
                return await anyio.to_process.run_sync(function, *arguments, cancellable=True)
        except Exception:
            return None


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
