"""The network as a page in the browser has it: our own downloads, within a budget."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

import httpx

from citeaudit.ingest.web import guard
from citeaudit.ingest.web.attempt import Attempt, FetchError
from citeaudit.ingest.web.download import Downloader, Permission


class PageRequests:
    """One page's requests. Each hop of a redirect counts, and passes the guard and robots.txt."""

    def __init__(self, downloader: Downloader, is_allowed: Permission | None) -> None:
        self.downloader, self.is_allowed, self.limits = downloader, is_allowed, downloader.limits
        self._requests_left = self.limits.max_render_requests
        self._bytes_left = self.limits.max_render_mb * 1e6
        self._turn = asyncio.Semaphore(self.limits.per_host)
        self._is_told_to_wait = False

    async def get(self, url: str, accept: str | None = None) -> tuple[Attempt, bytes]:
        """`accept` is given for what a script asks for, which a refresh does not send on."""
        downloader = self.downloader
        if accept:
            downloader = replace(downloader, transport=_Accepting(downloader.transport, accept), follows_refresh=False)
        async with self._turn:
            attempt = await downloader.get(url, self._may_request)
            self._is_told_to_wait |= attempt.http_status == 429
            data = b""
            if attempt.body:
                with attempt.body as body:
                    body.seek(0)
                    data = body.read()
            attempt.body = None
            self._bytes_left -= self.limits.max_page_mb * 1e6 if attempt.error_kind == "too_large" else len(data)
        return attempt, data

    async def _may_request(self, url: httpx.URL) -> bool:
        self._requests_left -= 1
        if self._requests_left < 0 or self._bytes_left <= 0 or self._is_told_to_wait:
            raise FetchError("render_limit", "the page may make no more requests")
        return not self.is_allowed or await self.is_allowed(url)


async def with_own_host(public: Downloader, url: str, resolver: guard.Resolver) -> Downloader:
    """Under --allow-private, a page at a private address may reach its own host, and no other private one.

    Otherwise any cited page could have its script read the user's network, and send on what it found.
    """
    host = httpx.URL(url).raw_host
    with suppress(OSError):
        addresses = await resolver(host.decode("ascii"))
        if not any(map(guard.is_public, addresses)):
            return replace(public, transport=_OwnHost(host, addresses, public.transport), is_proxied=False)
    return public


@dataclass
class _OwnHost(httpx.AsyncBaseTransport):
    host: bytes
    # Looked up once, so that a public site cannot turn private after it has served its script.
    addresses: list[str]
    others: httpx.AsyncBaseTransport

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.raw_host != self.host:
            return await self.others.handle_async_request(request)
        return await guard.GuardedTransport(allow_private=True, resolver=self._pinned).handle_async_request(request)

    async def _pinned(self, _: str) -> list[str]:
        return self.addresses


@dataclass
class _Accepting(httpx.AsyncBaseTransport):
    """Accept is the one header that a page chooses, since many APIs send JSON only when asked for it."""

    inner: httpx.AsyncBaseTransport
    accept: str

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        request.headers["Accept"] = self.accept
        return await self.inner.handle_async_request(request)
