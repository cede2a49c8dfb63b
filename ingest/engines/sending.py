"""One POST to a provider, inside limits of time and size. It returns failures; it does not raise them."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx

from citeaudit.ingest.engines.wire import Request

_MAX_REPLY_BYTES = 32_000_000


@dataclass
class Received:
    status: int | None = None
    retry_after: str | None = None
    text: str = ""
    json: Any = None
    # Why there is no whole reply.
    error: str | None = None
    # The provider took the request on, and may well charge for it, but its answer never reached us.
    is_lost: bool = False


async def send(http: httpx.AsyncClient, base_url: str, request: Request, seconds: float) -> Received:
    received, data, is_sent = Received(), bytearray(), False

    async def trace(event: str, details: dict[str, Any]) -> None:
        nonlocal is_sent
        # A proxy's CONNECT is traced too.
        is_sent |= event.endswith("receive_response_headers.started") and details["request"].method == b"POST"

    url = base_url.rstrip("/") + request.path
    try:
        async with (
            # A total deadline: keep-alive whitespace would hold off a read timeout for ever.
            asyncio.timeout(seconds),
            http.stream("POST", url, json=request.body, headers=request.headers, extensions={"trace": trace}) as reply,
        ):
            received.status, received.retry_after = reply.status_code, reply.headers.get("retry-after")
            async for chunk in reply.aiter_bytes():
                data += chunk
                if len(data) > _MAX_REPLY_BYTES:
                    raise httpx.DecodingError("the reply is too large")
    except TimeoutError:
        received.error = f"no whole reply from {base_url} within ask.timeout_seconds ({seconds:g})"
        # Most providers send no status until the answer is ready.
        received.is_lost = received.status == 200 or (is_sent and received.status is None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        received.error = f"no whole reply from {base_url} ({type(error).__name__})"
        received.is_lost = received.status == 200
    else:
        received.text = data.decode("utf-8", "replace")
        with suppress(ValueError, RecursionError):
            received.json = json.loads(received.text)
        # JSON that broke off, and not a gateway's page.
        received.is_lost = received.status == 200 and received.json is None and received.text.lstrip()[:1] in ("", "{")
    return received
