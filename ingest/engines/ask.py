"""Turns the question queue into calls, and their replies into raw answers."""

from datetime import date
from functools import partial

from citeaudit.core.database import Row
from citeaudit.core.ids import new_id, utc_now
from citeaudit.core.settings import Location, Settings
from citeaudit.ingest.engines.client import Job, Outcome
from citeaudit.ingest.engines.wire import Prompt
from citeaudit.ingest.raw.spool import Result

_FROM_THE_QUEUE = ("answer_id", "engine", "question", "entity", "template_id", "niche", "market", "run")


def ask_jobs(queue: list[Row], settings: Settings, snapshot: date) -> list[Job]:
    engines = {engine.name: engine for engine in settings.engines}
    return [
        Job(
            row["answer_id"],
            engines[row["engine"]],
            Prompt(f"{row['question']} {settings.ask.suffix}".strip(), location=_location(row)),
            partial(_answer, row, snapshot),
            label=row["question"],
        )
        for row in queue
    ]


def _location(row: Row) -> Location | None:
    place = {name: row[name] for name in Location.model_fields if row.get(name)}
    return Location(**place) if place else None


def _answer(row: Row, snapshot: date, outcome: Outcome) -> Result:
    answer = {name: row[name] for name in _FROM_THE_QUEUE} | {
        "attempt_id": new_id(),
        "is_imported": False,
        "snapshot": snapshot,
        "asked_at": outcome.started_at,
        "landed_at": utc_now(),
        "served_model": outcome.calls[-1]["served_model"],
        "status": "OK" if outcome.reply else "FAILED",
    }
    if outcome.reply:
        answer |= {"answer": outcome.reply.text, "sources": outcome.reply.sources, "spans": outcome.reply.spans}
    return {"answers": [answer]}
