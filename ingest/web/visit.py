"""One page in the browser: serves what it asks for, waits until it settles, and takes its HTML."""

import asyncio
import html
import io
import time
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error, Page, Playwright, Route

from citeaudit.ingest.web import browser
from citeaudit.ingest.web.attempt import Attempt
from citeaudit.ingest.web.page_requests import PageRequests

# The sandbox forbids popups, downloads, forms and dialogs. connect-src leaves out ws: and wss:.
_POLICY = (
    "sandbox allow-scripts allow-same-origin; connect-src http: https: data: blob:;"
    " worker-src 'none'; frame-src 'none'; object-src 'none'"
)
_BRINGS_TEXT = ("document", "script", "xhr", "fetch", "eventsource")
_POLL_SECONDS, _QUIET_SECONDS, _SECONDS_TO_READ = 0.25, 2, 5
# The types are checked in the page, which can redefine any property.
_TEXT_LENGTH = "() => { const n = document.body?.textContent.length; return typeof n == 'number' ? n : 0 }"
_HTML = """most => {
    const html = document.documentElement.outerHTML
    return typeof html == 'string' && html.length <= most ? html : null
}"""


class Visit:
    def __init__(self, url: str, requests: PageRequests) -> None:
        self.url, self.requests, self.limits = url, requests, requests.limits
        # Whether text may be missing, because a request was not served or time ran out.
        self._is_partial = False
        self._document = Attempt(url)
        self._next_document: tuple[Attempt, bytes] | None = None
        self._serving: set[asyncio.Task[None]] = set()
        self._active_at = 0.0

    async def attempt(self, playwright: Playwright) -> Attempt:
        """Returns a page's failures; it does not raise them."""
        started = time.monotonic()
        self._next_document = attempt, _ = await self.requests.get(self.url)
        if not attempt.error_kind and _is_success(attempt):
            async with browser.new_page(playwright, self.requests.downloader.user_agent) as page:
                try:
                    attempt = await self._render(page, attempt.final_url or self.url)
                except TimeoutError:
                    attempt = replace(attempt, error_kind="timeout", error="the page kept the browser busy")
                except Error as error:
                    attempt = replace(attempt, error_kind="render_failed", error=error.message.splitlines()[0][:300])
                finally:
                    for task in self._serving:
                        task.cancel()
        return replace(attempt, url=self.url, seconds=round(time.monotonic() - started, 3))

    async def _render(self, page: Page, url: str) -> Attempt:
        await page.context.route(lambda _: True, lambda route: self._start_serving(route, page))
        try:
            async with asyncio.timeout(self.limits.render_seconds):
                await page.goto(url, wait_until="commit", timeout=0)
                await self._settle(page)
        except TimeoutError:
            self._is_partial = True
        async with asyncio.timeout(_SECONDS_TO_READ):
            text = await page.evaluate(_HTML, self.limits.max_page_mb * 1e6)
        if text is None:
            return replace(self._document, error_kind="too_large", error=f"over {self.limits.max_page_mb:g} MB")
        headers = self._document.headers | {"content-type": "text/html; charset=utf-8"}
        body = io.BytesIO(f"<!doctype html>{text}".encode(errors="replace"))
        return replace(self._document, headers=headers, body=body, is_cut_short=self._is_partial)

    async def _settle(self, page: Page) -> None:
        length, self._active_at = None, time.monotonic()
        while self._serving or time.monotonic() - self._active_at < _QUIET_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            before, length = length, None
            # The page may be between two documents.
            with suppress(Error):
                length = await page.evaluate(_TEXT_LENGTH)
            if length is None or length != before:
                self._active_at = time.monotonic()

    def _start_serving(self, route: Route, page: Page) -> None:
        task = asyncio.create_task(self._serve(route, page))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)

    async def _serve(self, route: Route, page: Page) -> None:
        request = route.request
        # The page may have dropped the request meanwhile.
        with suppress(Error):
            if request.resource_type == "stylesheet":
                # Styles hold no text, but scripts wait for them.
                await route.fulfill(content_type="text/css", body="")
            elif request.resource_type not in _BRINGS_TEXT or request.frame != page.main_frame:
                await route.abort("aborted")
            elif request.method != "GET":
                await self._refuse(route)
            elif request.is_navigation_request():
                await self._serve_document(route)
            else:
                attempt, data = await self.requests.get(request.url, request.headers.get("accept", "*/*"))
                self._is_partial |= attempt.is_cut_short or not _is_success(attempt)
                await (self._refuse(route) if attempt.error_kind else _fulfil(route, attempt, data))
                self._active_at = time.monotonic()

    async def _serve_document(self, route: Route) -> None:
        fetched, self._next_document = self._next_document, None
        attempt, data = fetched or await self.requests.get(route.request.url)
        self._active_at = time.monotonic()
        if attempt.error_kind:
            await self._refuse(route)
        elif attempt.redirects and not fetched:
            # Chromium would follow a real redirect without asking us, and relative links need the right address.
            self._next_document = attempt, data
            forward = f'<meta http-equiv="refresh" content="0;url={html.escape(attempt.final_url or "")}">'
            await route.fulfill(content_type="text/html", body=forward)
        else:
            self._document = attempt
            self._is_partial |= attempt.is_cut_short
            await _fulfil(route, attempt, data)

    async def _refuse(self, route: Route) -> None:
        self._is_partial = True
        # With any other reason, Chromium replaces the page with an error page of its own.
        await route.abort("aborted")


def _is_success(attempt: Attempt) -> bool:
    return 200 <= (attempt.http_status or 0) < 300


async def _fulfil(route: Route, attempt: Attempt, data: bytes) -> None:
    """Of the site's headers only the type is passed on, so none can redirect, preload or set a cookie."""
    headers = {"content-type": attempt.headers.get("content-type", "text/html"), "content-security-policy": _POLICY}
    await route.fulfill(status=attempt.http_status, headers=headers, body=data)
