"""Sends prompts to providers. Every reply, good or bad, is on disk before anything else is done with it."""

import asyncio
import json
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from typing import Any

import httpx

from citeaudit import terminal
from citeaudit.errors import UserError
from citeaudit.ids import new_id
from citeaudit.settings import Engine, Settings
from ingest.engines import chat, messages, responses
from ingest.engines.advice import advice
from ingest.engines.failures import Failure, classify
from ingest.engines.limits import Budget, Gate
from ingest.engines.wire import Json, Prompt, Reply, WireFormat, usage_of
from ingest.outside import Outside
from ingest.raw.spool import Result
from ingest.raw.store import Store
from ingest.tasks import run_workers

FORMATS: dict[str, WireFormat] = {"chat": chat, "responses": responses, "messages": messages}
MAX_TURNS = 6
_MAX_BILLED_FAILURES = 2
_MAX_THROTTLES = 20
_MAX_FAILED_JOBS_IN_A_ROW = 10
_MAX_WAIT_SECONDS = 300
_MAX_REPLY_BYTES = 32_000_000
_ACCOUNT_ID = re.compile(r'("user_id"\s*:\s*")[^"]*')


@dataclass
class Outcome:
    started_at: datetime
    reply: Reply | None = None
    error: str | None = None
    calls: list[Json] = field(default_factory=list)


@dataclass(frozen=True)
class Job:
    subject_id: str
    engine: Engine
    prompt: Prompt
    # The rows that land together with the job's last call.
    rows: Callable[[Outcome], Result]


class Client:
    def __init__(self, store: Store, settings: Settings, outside: Outside, stage: str, snapshot: date) -> None:
        self.store, self.settings, self.outside, self.stage, self.snapshot = store, settings, outside, stage, snapshot
        self.budget = Budget.of(store, snapshot, settings.max_cost_usd)
        self.answered = self.failed = self._failed_in_a_row = 0
        self._stop: str | None = None
        self._is_stopping = asyncio.Event()

    def run(self, label: str, jobs: Sequence[Job]) -> None:
        """On a reason to stop, the calls in flight are finished and kept, and then it is raised."""
        with self.store.loading(), terminal.progress(label, len(jobs)) as advance:
            asyncio.run(self._run(iter(jobs), advance))
        if self._stop:
            raise UserError(f"{self._stop} Done so far, and kept: {self.answered:,} of {len(jobs):,}.")

    async def _run(self, jobs: Iterator[Job], advance: Callable[[], None]) -> None:
        gate = Gate(self.settings.ask.concurrency, self.budget)
        limits = httpx.Limits(max_connections=None)
        async with httpx.AsyncClient(transport=self.outside.replay, timeout=None, limits=limits) as http:

            async def work() -> None:
                while not self._stop and (job := next(jobs, None)):
                    await self._complete(http, gate, job)
                    advance()

            await run_workers(self.settings.ask.concurrency, work)

    async def _complete(self, http: httpx.AsyncClient, gate: Gate, job: Job) -> None:
        outcome, turns, retries, throttles = Outcome(self.outside.now()), list[Json](), 0, 0
        while True:
            async with gate.slot():
                is_free = not (
                    self.settings.providers[job.engine.provider].assumed_cost_usd or self.budget.dearest_call_usd
                )
                if self.budget.is_spent and not is_free:
                    self._halt(
                        f"This snapshot has spent ${self.budget.spent_usd:.2f}, which reaches max_cost_usd in study.yml"
                        f" (${self.budget.cap_usd:g}). Raise it and run the same command again."
                    )
                if self._stop:
                    return None
                call, result = await self._call(http, job, turns)
                outcome.calls.append(call)
                if call["is_billed"]:
                    self.budget.charge(call["assumed_cost_usd"] if call["cost_usd"] is None else call["cost_usd"])
                if isinstance(result, Failure):
                    retries += result.action == "retry"
                    throttles += result.action == "throttle"
                    wait = self._wait(result, retries + throttles)
                    if result.action == "throttle":
                        gate.throttle(wait)
                    is_last = self._gives_up(job, result, outcome, retries, throttles)
                    outcome.error = result.message
                else:
                    gate.succeed()
                    wait, is_last = 0, not result.is_paused
                    outcome.reply, outcome.error = result if is_last else None, None
                self.store.spool.append({"calls": [call], **(job.rows(outcome) if is_last else {})}, is_paid=True)
            if is_last:
                return self._count(outcome)
            await self._sleep(wait)

    async def _call(self, http: httpx.AsyncClient, job: Job, turns: list[Json]) -> tuple[Json, Reply | Failure]:
        provider = self.settings.providers[job.engine.provider]
        wire = FORMATS[provider.format]
        request = wire.request(job.engine, provider, job.prompt, turns)
        called_at, started = self.outside.now(), time.monotonic()
        status, text, body = None, None, None
        result: Reply | Failure
        try:
            # A total deadline: keep-alive whitespace would hold off a read timeout for ever.
            async with asyncio.timeout(self.settings.ask.timeout_seconds):
                url = provider.base_url.rstrip("/") + request.path
                async with http.stream("POST", url, json=request.body, headers=request.headers) as response:
                    status, text = response.status_code, await _text(response)
            body = _json(text)
            result = _decode(wire, turns, status, body, response.headers.get("retry-after"))
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            result = Failure("retry", f"no reply from {provider.base_url} ({type(error).__name__})")
        usage = usage_of(body)
        is_billed = status == 200 and (isinstance(result, Reply) or any(asdict(usage).values()))
        is_failure = isinstance(result, Failure)
        return {
            "call_id": new_id(),
            "stage": self.stage,
            "subject_id": job.subject_id,
            "snapshot": self.snapshot,
            "engine": job.engine.name,
            "provider": job.engine.provider,
            "served_model": str(body["model"]) if isinstance(body, dict) and body.get("model") else None,
            "called_at": called_at,
            "seconds": round(time.monotonic() - started, 3),
            "request": json.dumps(request.body, ensure_ascii=False),
            "http_status": status,
            "reply": text and _ACCOUNT_ID.sub(r"\1[redacted]", text),
            "status": "FAILED" if is_failure else "OK",
            "error": f"{result.action}: {result.message}" if isinstance(result, Failure) else None,
            "is_billed": is_billed,
            "assumed_cost_usd": provider.assumed_cost_usd if is_billed and usage.cost_usd is None else None,
            **asdict(usage),
        }, result

    def _wait(self, failure: Failure, failures: int) -> float:
        if failure.wait_seconds is not None:
            return min(failure.wait_seconds, _MAX_WAIT_SECONDS)
        backoff = self.settings.ask.backoff_seconds * 2.0 ** (failures - 1) * random.uniform(0.75, 1.25)
        return min(backoff, 60)

    def _gives_up(self, job: Job, failure: Failure, outcome: Outcome, retries: int, throttles: int) -> bool:
        if failure.action not in ("retry", "throttle") or throttles >= _MAX_THROTTLES:
            self._halt(advice(failure, job.engine, self.settings, self.store.study))
            return True
        billed = sum(call["is_billed"] and call["status"] == "FAILED" for call in outcome.calls)
        return retries >= self.settings.ask.attempts or billed >= _MAX_BILLED_FAILURES

    def _count(self, outcome: Outcome) -> None:
        self.answered += outcome.reply is not None
        self.failed += outcome.reply is None
        self._failed_in_a_row = 0 if outcome.reply else self._failed_in_a_row + 1
        if self._failed_in_a_row >= _MAX_FAILED_JOBS_IN_A_ROW:
            self._halt(f"{self._failed_in_a_row} calls in a row have failed: {outcome.error}. Run this again later.")

    def _halt(self, reason: str) -> None:
        self._stop = self._stop or reason
        self._is_stopping.set()

    async def _sleep(self, seconds: float) -> None:
        """A stop ends the wait."""
        try:
            await asyncio.wait_for(self._is_stopping.wait(), seconds)
        except TimeoutError:
            return


async def _text(response: httpx.Response) -> str:
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > _MAX_REPLY_BYTES:
            raise httpx.DecodingError("the reply is too large")
    return data.decode("utf-8", "replace")


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _decode(wire: WireFormat, turns: list[Json], status: int, body: Any, retry_after: str | None) -> Reply | Failure:
    """Adds a paused turn to `turns`."""
    error = body.get("error") if isinstance(body, dict) else None
    if status != 200 or error:
        return classify(status, error, retry_after)
    try:
        reply = wire.decode([*turns, body])
    except (LookupError, TypeError, AttributeError):
        return Failure("retry", "the reply is not in the provider's format")
    if reply.error:
        return classify(status, reply.error, retry_after)
    if reply.is_paused:
        turns.append(body)
        if len(turns) >= MAX_TURNS:
            turns.clear()
            return Failure("retry", f"still unfinished after {MAX_TURNS} turns")
    elif not reply.text.strip():
        return Failure("retry", "the answer is empty")
    # Whatever a provider sends, what is landed has the types of `raw`.
    reply.sources = [
        {"url": source["url"], "marker": int(marker) if re.fullmatch(r"[0-9]{1,6}", marker) else None}
        for source in reply.sources
        if isinstance(source["url"], str) and (marker := str(source.get("marker")))
    ]
    return reply
