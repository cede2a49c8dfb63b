"""Asks the Wayback Machine's CDX index when a URL was first and last captured."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

import httpx

from citeaudit.core.errors import UserError
from citeaudit.core.ids import new_id
from citeaudit.core.settings import Settings
from citeaudit.ingest.outside import Outside
from citeaudit.ingest.raw.spool import Spool
from citeaudit.ingest.web.fetch import user_agent

ATTEMPTS = 3
_MAX_UNRESOLVED_IN_A_ROW = 10
_EXCLUSIONS = ("AdministrativeAccessControlException", "RobotAccessControlException")


class NoCapturesKnownError(Exception):
    """The index did not say. That is never the same as "not archived"."""

    def __init__(self, detail: str, status: str = "unresolved") -> None:
        super().__init__(detail)
        self.status = status


def read_captures(status: int, body: str) -> list[datetime]:
    """The capture times in a CDX reply, as JSON or as plain text."""
    if status == 403 and any(name in body for name in _EXCLUSIONS):
        raise NoCapturesKnownError("the site is excluded from the archive", "excluded")
    if status != 200:
        raise NoCapturesKnownError(f"HTTP {status}")
    try:
        if body.lstrip().startswith("["):
            header, *rows = json.loads(body) or [["timestamp"]]
            stamps = [row[header.index("timestamp")] for row in rows if row]
        else:
            stamps = [re.findall(r"(?<!\S)\d{14}(?!\S)", line)[0] for line in body.splitlines() if line.strip()]
        return sorted(datetime.fromisoformat(f"{stamp[:8]}T{stamp[8:]}") for stamp in stamps)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise NoCapturesKnownError("the reply is not a CDX listing") from None


class Wayback:
    def __init__(self, settings: Settings, outside: Outside, proxy: str | None) -> None:
        self.limits, self.outside = settings.archive, outside
        self._client = httpx.AsyncClient(
            transport=outside.replay, proxy=proxy, headers={"User-Agent": user_agent(settings)}, timeout=None
        )
        self._next_request = 0.0

    async def look_up_all(self, urls: list[str], spool: Spool, advance: Callable[[], None]) -> Counter[str]:
        """Returns the number of look-ups by status."""
        statuses, unresolved = Counter[str](), 0
        async with self._client:
            for url in urls:
                row = await self.look_up(url)
                spool.append({"lookups": [row]})
                statuses[row["status"]] += 1
                advance()
                unresolved = unresolved + 1 if row["status"] == "unresolved" else 0
                if unresolved >= _MAX_UNRESOLVED_IN_A_ROW:
                    raise UserError(f"The Wayback Machine is not answering ({row['error']}). Run this again later.")
        return statuses

    async def look_up(self, url: str) -> dict[str, Any]:
        row: dict[str, Any] = {"lookup_id": new_id(), "url": url, "looked_up_at": self.outside.now()}
        try:
            if not (first := await self._captures(url, {"limit": "1"})):
                return row | {"status": "never_captured"}
            row |= {"status": "captured", "first_captured_at": first[0]}
            last = await self._captures(url, {"limit": "-1", "fastLatest": "true"})
            return row | {"last_captured_at": max(last, default=None)}
        except NoCapturesKnownError as error:
            return {"status": error.status, "error": str(error)} | row

    async def _captures(self, url: str, query: dict[str, str]) -> list[datetime]:
        # A star would turn the look-up into a search of the whole prefix.
        query = {"url": url.replace("*", "%2A"), "output": "json", "fl": "timestamp,original,statuscode", **query}
        for _ in range(ATTEMPTS - 1):
            try:
                return await self._request(query)
            except NoCapturesKnownError as error:
                if error.status == "excluded":
                    raise
        return await self._request(query)

    async def _request(self, query: dict[str, str]) -> list[datetime]:
        await asyncio.sleep(max(0, self._next_request - time.monotonic()))
        self._next_request = time.monotonic() + 60 / self.limits.requests_per_minute
        try:
            async with asyncio.timeout(self.limits.timeout_seconds):
                response = await self._client.get(f"{self.limits.base_url.rstrip('/')}/cdx/search/cdx", params=query)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            raise NoCapturesKnownError(type(error).__name__) from None
        if response.status_code == 429:
            self._next_request = time.monotonic() + self.limits.pause_seconds
        return read_captures(response.status_code, response.text)
