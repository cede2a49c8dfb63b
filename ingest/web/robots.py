"""robots.txt, read once for each site."""

import asyncio
from dataclasses import replace

import httpx
from protego import Protego

from citeaudit.ingest.web.download import Downloader

BOT_NAME = "citeaudit"
# RFC 9309 asks for at least this much to be read.
_MAX_BYTES = 512_000
_MAX_SITES = 2_000


class Robots:
    def __init__(self, downloader: Downloader) -> None:
        self.downloader = replace(downloader, follows_refresh=False)
        self._rules: dict[str, asyncio.Task[Protego | None]] = {}

    async def allows(self, url: httpx.URL) -> bool:
        site = f"{url.scheme}://{url.netloc.decode('ascii')}"
        # The most recently used sites stay, so that memory is flat however many there are.
        task = self._rules.pop(site) if site in self._rules else asyncio.create_task(self._read(site))
        self._rules[site] = task
        if len(self._rules) > _MAX_SITES:
            del self._rules[next(iter(self._rules))]
        rules = await asyncio.shield(task)
        return rules is None or rules.can_fetch(str(url), BOT_NAME)

    async def _read(self, site: str) -> Protego | None:
        """A site that serves no robots.txt forbids nothing. Were a failure a ban, dead sites would go uncounted."""
        attempt = await self.downloader.get(f"{site}/robots.txt")
        if attempt.body is None:
            return None
        with attempt.body as body:
            body.seek(0)
            text = body.read(_MAX_BYTES).decode("utf-8-sig", "replace")
        return Protego.parse(text) if 200 <= (attempt.http_status or 0) < 300 else None
