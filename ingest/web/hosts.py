"""Hands out URLs so that no host gets more than its share, and no worker waits on a busy host."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from urllib.parse import urlsplit

# After this many Retry-Afters in a row, a host's other URLs are left for the next run.
_MAX_PAUSES = 3

Job = TypeVar("Job")


def host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.rpartition("@")[2].lower()
    except ValueError:
        return ""


@dataclass
class _Host(Generic[Job]):
    waiting: deque[Job] = field(default_factory=deque)
    pauses: int = 0


class HostQueue(Generic[Job]):
    """A host has `per_host` turns in one queue, and a worker must hold a turn to take a URL."""

    def __init__(self, jobs: list[tuple[str, Job]], per_host: int, paused_until: dict[str, float]) -> None:
        self._paused_until = paused_until
        self._hosts: dict[str, _Host[Job]] = {}
        for url, job in jobs:
            self._hosts.setdefault(host_of(url), _Host()).waiting.append(job)
        self._left = len(jobs)
        self._turns: asyncio.PriorityQueue[tuple[int, str]] = asyncio.PriorityQueue()
        self.deferred: dict[str, int] = {}
        for name, host in self._hosts.items():
            for turn in range(min(per_host, len(host.waiting))):
                self._turns.put_nowait((turn - len(host.waiting), name))

    async def take(self) -> tuple[str, Job] | None:
        """The host with the most left goes first, so that it does not finish alone. None when all are taken."""
        while self._left:
            _, name = await self._turns.get()
            if name not in self._hosts or not self._hosts[name].waiting:
                continue
            if (pause := self._paused_until.get(name, 0) - time.monotonic()) > 0:
                asyncio.get_running_loop().call_later(pause, self._return_turn, name)
                continue
            self._left -= 1
            return name, self._hosts[name].waiting.popleft()
        # Wakes the next idle worker, which wakes the next.
        self._turns.put_nowait((0, "/"))
        return None

    def finish(self, name: str, pause_seconds: float | None) -> None:
        host, now = self._hosts[name], time.monotonic()
        is_paused = self._paused_until.get(name, 0) > now
        if pause_seconds:
            host.pauses += not is_paused
            self._paused_until[name] = max(self._paused_until.get(name, 0), now + pause_seconds)
        elif not is_paused:
            host.pauses = 0
        if host.pauses >= _MAX_PAUSES and host.waiting:
            self.deferred[name] = len(host.waiting)
            self._left -= len(host.waiting)
            host.waiting.clear()
        self._return_turn(name)

    def _return_turn(self, name: str) -> None:
        self._turns.put_nowait((-len(self._hosts[name].waiting), name))
