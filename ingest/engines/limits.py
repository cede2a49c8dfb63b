"""How many calls may be in flight, and how much they may cost."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import date

from citeaudit.core import terminal
from citeaudit.core.database import scalar
from citeaudit.ingest.raw.store import Store

_ROUNDING = 1e-9
COUNTED_USD = "coalesce(cost_usd, estimated_cost_usd, assumed_cost_usd)"


def count_lost_calls(store: Store) -> None:
    """Records the calls that were sent and never landed. Only under the ingest lock, with none in flight."""
    lost = "from raw.sent_calls anti join raw.calls using (call_id)"
    sql = f"""
        insert into raw.calls by name
        select *, 'FAILED' as status, 'lost' as error_kind, true as is_billed,
            'lost: citeaudit was stopped before the reply came' as error
        {lost}
    """
    with store.connect() as connection:
        if calls := scalar(connection, f"select count(*) {lost}"):
            connection.execute(sql)
            terminal.note(f"Counting as paid {terminal.count(calls, 'call')} that a stopped run left in flight.")


@dataclass
class Budget:
    """What one snapshot has spent. A call counts at its reported cost, or else its estimate, or else as assumed."""

    cap_usd: float
    spent_usd: float = 0
    # For each engine that has been priced, the most that one of its answers has cost in this run.
    dearest_usd: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store, snapshot: date, cap_usd: float) -> "Budget":
        sql = f"""
            select coalesce(sum({COUNTED_USD}), 0) as usd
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
        self._is_open = asyncio.Event()

    @asynccontextmanager
    async def slot(self, engine: str) -> AsyncIterator[None]:
        async with self._changed:
            await self._changed.wait_for(
                lambda: self._in_flight.total() < self.limit and self._budget.has_room(engine, +self._in_flight)
            )
            self._in_flight[engine] += 1
        try:
            while not self._is_open.is_set() and (pause := self._paused_until - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_open.wait(), pause)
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

    def end_pauses(self) -> None:
        """So that those who wait can learn that the run is over."""
        self._is_open.set()

    def succeed(self) -> None:
        self._successes += 1
        if self._successes % 50 == 0:
            self.limit = min(self.most, self.limit + 1)
