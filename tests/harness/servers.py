"""Stand-ins for sites and providers, on loopback."""

import json
import re
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass(frozen=True)
class Seen:
    method: str
    path: str
    headers: Message
    body: bytes
    at: float
    connection: socket.socket

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Response:
    # Anything but text or bytes is sent a chunk at a time, with no length.
    body: str | bytes | Iterable[bytes] = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def as_json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps(body), status, {"Content-Type": "application/json", **(headers or {})})


def chat_reply(text: str, citations: Iterable[str] = (), cost: float | None = 0.01) -> Response:
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return as_json({"model": "stand-in", "choices": [choice], "citations": list(citations), "usage": {"cost": cost}})


Respond = Callable[[Seen], Response | None]


class Server(ThreadingHTTPServer):
    """`respond` returns None when it has dealt with the connection itself."""

    request_queue_size = 256

    def __init__(self, respond: Respond, host: str, tls: ssl.SSLContext | None) -> None:
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.respond = respond
        self.seen: list[Seen] = []
        self.url = f"{'https' if tls else 'http'}://{host}:{self.server_port}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Clients hang up on purpose here."""

    def paths(self) -> list[str]:
        return [seen.path for seen in self.seen]


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def _answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        seen = Seen(self.command, self.path, self.headers, body, time.monotonic(), self.connection)
        self.server.seen.append(seen)
        if (response := self.server.respond(seen)) is None:
            return
        content = response.body.encode() if isinstance(response.body, str) else response.body
        length = {"Content-Length": str(len(content))} if isinstance(content, bytes) else {}
        self.send_response(response.status)
        for name, value in {"Content-Type": "text/html", **length, **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for chunk in [content] if isinstance(content, bytes) else content:
                self.wfile.write(chunk)

    do_GET = do_POST = do_CONNECT = _answer

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps the output clean."""


@contextmanager
def serving(respond: Respond, host: str = "127.0.0.1", tls: ssl.SSLContext | None = None) -> Iterator[Server]:
    with Server(respond, host, tls) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def without_refresh(page: bytes) -> bytes:
    """A saved page's refresh would lead away from loopback, to the real site."""
    return re.sub(rb"(?i)http-equiv(?=\W+refresh)", b"data-equiv", page)
