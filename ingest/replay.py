"""The fictional example's providers, sites and archive, as a transport. The real code runs; no socket is opened."""

import json
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator, Callable
from datetime import date, datetime, time, timedelta
from typing import Any

import httpx

from citeaudit.core.study import EXAMPLE
from citeaudit.ingest.outside import Outside

_ERRORS: dict[str, Callable[[], Exception]] = {
    "no_such_host": lambda: socket.gaierror(socket.EAI_NONAME, "Name or service not known"),
    "timeout": lambda: httpx.ReadTimeout("timed out"),
    "refused": lambda: _caused_by(ConnectionRefusedError("Connection refused")),
    "tls": lambda: _caused_by(ssl.SSLCertVerificationError("certificate has expired")),
}


def recorded(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (EXAMPLE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def example_days() -> list[date]:
    return sorted({date.fromisoformat(day) for reply in recorded("replies") for day in reply["days"]})


def example_outside(day: date) -> Outside:
    """The example's world on one day, with a clock that moves a second at each reading."""
    seconds = iter(range(86_400))
    return Outside(_Replay(day.isoformat()), lambda: datetime.combine(day, time(9)) + timedelta(seconds=next(seconds)))


class _Replay(httpx.AsyncBaseTransport):
    def __init__(self, day: str) -> None:
        self._replies = [reply for reply in recorded("replies") if day in reply["days"]]
        # A later line for the same URL is how the page stands from that day on.
        self._pages = {page["url"]: page for page in recorded("pages") if page.get("from", day) <= day}
        self._verdicts = recorded("verdicts")
        self._requests: Counter[str] = Counter()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.method == "POST":
            body = json.loads(request.content)
            return _response(200, json.dumps(self._reply(body["model"], body["messages"][-1]["content"])))
        if request.url.path == "/cdx/search/cdx":
            return self._captures(request.url.params["url"], int(request.url.params["limit"]))
        self._requests[url := str(request.url)] += 1
        page = self._pages.get(url, {"status": 404, "body": "<title>404 Not Found</title>"})
        if "error" in page and self._requests[url] <= page.get("times", self._requests[url]):
            raise _ERRORS[page["error"]]()
        return _response(page["status"], page.get("body", ""), page.get("headers"))

    def _reply(self, model: str, prompt: str) -> dict[str, Any]:
        if prompt.startswith("{"):
            asked = json.loads(prompt)
            fitting = [
                entry
                for entry in self._verdicts
                if entry["claim"] == asked["claim"] and entry["page_has"] in asked["page"]
            ]
            entry = {"text": fitting[0]["reply"] if fitting else "This claim was not recorded.", "cost": 0.0004}
        else:
            runs = [
                reply for reply in self._replies if reply["model"] == model and prompt.startswith(reply["question"])
            ]
            entry = runs[self._requests[model + prompt] % len(runs)]
            self._requests[model + prompt] += 1
        message = {"role": "assistant", "content": entry["text"], "annotations": entry.get("annotations")}
        return {
            "model": model,
            "citations": entry.get("citations"),
            "choices": [{"message": message, "finish_reason": "stop"}],
            "usage": {"cost": entry["cost"]},
        }

    def _captures(self, url: str, limit: int) -> httpx.Response:
        captures = self._pages.get(url, {}).get("captures", [])
        if captures is None:
            return _response(503, "")
        rows = [[stamp, url, "200"] for stamp in (captures[:1] if limit > 0 else captures[-1:])]
        return _response(200, json.dumps([["timestamp", "original", "statuscode"], *rows] if rows else []))


def _response(status: int, text: str, headers: dict[str, str] | None = None) -> httpx.Response:
    async def body() -> AsyncIterator[bytes]:
        yield text.encode()

    return httpx.Response(
        status, headers={"content-type": "text/html; charset=utf-8", **(headers or {})}, content=body()
    )


def _caused_by(cause: OSError) -> Exception:
    error = httpx.ConnectError(str(cause))
    error.__cause__ = cause
    return error
