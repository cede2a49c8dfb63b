"""A hundred slow sites on loopback, in a process of their own."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from tests.harness.servers import without_refresh

HOSTS = 100


@dataclass(frozen=True)
class Sites:
    ports: list[int]
    # When the first request since the last reset arrived, which is where a command's start-up ends.
    first_request: Any

    def urls(self, count: int) -> list[str]:
        return [f"http://127.0.0.{n % HOSTS + 1}:{self.ports[n % HOSTS]}/{n}" for n in range(count)]


@contextmanager
def slow_sites(pages: list[bytes], latency: float) -> Iterator[Sites]:
    context = multiprocessing.get_context("spawn")
    ports, first_request = context.Queue(), context.Value("d", 0)
    local = [without_refresh(page) for page in pages]
    process = context.Process(target=_run, args=(local, latency, ports, first_request), daemon=True)
    process.start()
    try:
        yield Sites(ports.get(timeout=60), first_request)
    finally:
        process.kill()


def _run(pages: list[bytes], latency: float, ports: Any, first_request: Any) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            number = int((await reader.readuntil(b"\r\n\r\n")).split()[1][1:])
            first_request.value = first_request.value or time.time()
            await asyncio.sleep(latency)
            # Each body is distinct, so that none is stored for free.
            body = pages[number % len(pages)] + b"<!-- %d -->" % number
            head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
            writer.write(head % len(body) + body)
            await writer.drain()
        writer.close()

    async def serve() -> None:
        servers = [await asyncio.start_server(answer, f"127.0.0.{host + 1}", 0) for host in range(HOSTS)]
        ports.put([server.sockets[0].getsockname()[1] for server in servers])
        await asyncio.Event().wait()

    asyncio.run(serve())
