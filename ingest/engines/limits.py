"""How many calls may be in flight, and how much they may cost."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date

from ingest.raw.store import Store

_ROUNDING = 1e-9


@dataclass
class Budget:
    """What one snapshot has spent. A call whose cost is unknown counts at its provider's assumed cost."""

    cap_usd: float
    spent_usd: float = 0
    dearest_call_usd: float | None = None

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

    def charge(self, usd: float) -> None:
        self.spent_usd += usd
        self.dearest_call_usd = max(usd, self.dearest_call_usd or 0)

    def has_room_beside(self, calls_in_flight: int) -> bool:
        """Until a call has been priced, and again near the cap, calls go one at a time."""
        if self.dearest_call_usd is None:
            return calls_in_flight == 0
        return (
            calls_in_flight == 0 or self.spent_usd + calls_in_flight * self.dearest_call_usd < self.cap_usd - _ROUNDING
        )


class Gate:
    """A limit on calls in flight that halves when the provider asks, and creeps back while calls succeed."""

    def __init__(self, concurrency: int, budget: Budget) -> None:
        self.most = self.limit = concurrency
        self._budget = budget
        self._in_flight = 0
        self._successes = 0
        self._paused_until = 0.0
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(
                lambda: self._in_flight < self.limit and self._budget.has_room_beside(self._in_flight)
            )
            self._in_flight += 1
        try:
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            yield
        finally:
            async with self._changed:
                self._in_flight -= 1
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
