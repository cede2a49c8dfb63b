"""How many calls may be in flight, and how much they may cost."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date

from citeaudit.ingest.raw.store import Store

_ROUNDING = 1e-9


@dataclass
class Budget:
    """What one snapshot has spent. A call whose cost is unknown counts at its provider's assumed cost."""

    cap_usd: float
    spent_usd: float = 0
    # For each engine that has been priced, the most that one of its answers has cost in this run.
    dearest_usd: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store, snapshot: date, cap_usd: float) -> "Budget":
        sql = """
            select coalesce(sum(coalesce(cost_usd, assumed_cost_usd)), 0) as usd
            from raw.calls where snapshot = getvariable('snapshot')
        """
        return cls(cap_usd, store.read(sql, {"snapshot": snapshot})[0]["usd"])

    @property
    def is_spent(self) -> bool:
        return self.spent_usd >= self.cap_usd - _ROUNDING

    def price(self, engine: str, usd: float) -> None:
        self.dearest_usd[engine] = max(usd, self.dearest_usd.get(engine, 0))

    def has_room(self, engine: str, in_flight: Counter[str]) -> bool:
        """Calls to engines with no price yet go one at a time, and so do all calls near the cap."""
        if engine not in self.dearest_usd and in_flight.keys() - self.dearest_usd.keys():
            return False
        expected = sum(self.dearest_usd.get(name, 0) * calls for name, calls in in_flight.items())
        return not in_flight or self.spent_usd + expected < self.cap_usd - _ROUNDING


class Gate:
    """A limit on calls in flight that halves when the provider asks, and creeps back while calls succeed."""

    def __init__(self, concurrency: int, budget: Budget) -> None:
        self.most = self.limit = concurrency
        self._budget = budget
        self._in_flight: Counter[str] = Counter()
        self._successes = 0
        self._paused_until = 0.0
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def slot(self, engine: str) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(
                lambda: self._in_flight.total() < self.limit and self._budget.has_room(engine, +self._in_flight)
            )
            self._in_flight[engine] += 1
        try:
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            yield
        finally:
            async with self._changed:
                self._in_flight[engine] -= 1
                self._changed.notify_all()

    def throttle(self, seconds: float) -> None:
        # Calls that were refused together count as one refusal.
        if self._paused_until <= time.monotonic():
            self.limit = max(1, self.limit // 2)
        self._successes = 0
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def succeed(self) -> None:
        self._successes += 1
        if self._successes % 50 == 0:
            self.limit = min(self.most, self.limit + 1)
