"""Drains the judge's queues. SQL chooses the sample and the excerpt, and reads the reply."""

import asyncio
import json
from functools import partial
from pathlib import Path

from citeaudit.core import database, terminal
from citeaudit.core.database import Row
from citeaudit.core.ids import stable_id
from citeaudit.core.settings import Engine, Fetch
from citeaudit.ingest.engines.client import Job, Outcome
from citeaudit.ingest.engines.wire import Prompt
from citeaudit.ingest.raw.spool import Result
from citeaudit.ingest.raw.store import Store
from citeaudit.ingest.tasks import run_workers
from citeaudit.ingest.web.reading import PROCESSES, Reader

INSTRUCTIONS = Path(__file__).with_name("prompt.txt").read_text(encoding="utf-8")
PROMPT_ID = stable_id("prompt", INSTRUCTIONS)
_SCHEMA = {
    "type": "object",
    "properties": {
        "quote": {"type": "string"},
        "verdict": {"type": "string", "enum": ["SUPPORTED", "PARTIAL", "UNSUPPORTED"]},
    },
    "required": ["quote", "verdict"],
    "additionalProperties": False,
}
_PAGES_AT_ONCE = 200


def land_main_texts(store: Store, limits: Fetch) -> None:
    due = [row["content_id"] for row in store.read("from queues.queue_main_texts")]

    async def extract(pages: list[Row]) -> None:
        reader = Reader(limits)

        async def work() -> None:
            while pages:
                page = pages.pop()
                text = await reader.main_text(page["gzipped_body"], page["encoding"])
                store.spool.append({"main_texts": [{"content_id": page["content_id"], "main_text": text}]})
                advance()

        await run_workers(PROCESSES, work)

    with store.loading(), terminal.progress("Finding main texts", len(due)) as advance:
        for start in range(0, len(due), _PAGES_AT_ONCE):
            with store.connect() as connection:
                sql = "select content_id, gzipped_body, encoding from raw.contents where content_id in ?"
                pages = database.rows(connection, sql, [due[start : start + _PAGES_AT_ONCE]])
            asyncio.run(extract(pages))


def verdicts_due(store: Store, judge: Engine) -> list[Row]:
    variables = {"judge": [judge.name, _model(judge), PROMPT_ID], "setup_ids": [judge.setup_id]}
    return store.read("from queues.queue_verdicts order by verdict_id", variables)


def judge_jobs(queue: list[Row], judge: Engine) -> list[Job]:
    return [
        Job(
            row["verdict_id"],
            judge,
            # As JSON, no text on the page can close its own quotation.
            Prompt(
                json.dumps({"claim": row["claim"], "page": row["excerpt"]}, ensure_ascii=False), INSTRUCTIONS, _SCHEMA
            ),
            partial(_verdict, row, judge),
            label=row["claim"],
            takes_silence=True,
        )
        for row in queue
    ]


def _model(judge: Engine) -> str:
    return judge.model or f"preset {judge.preset}"


def _verdict(row: Row, judge: Engine, outcome: Outcome) -> Result:
    """Whatever the model said is a verdict, usable or not. After a failure, paid for or not, the pair stays queued."""
    if not outcome.reply:
        return {}
    verdict = {name: row[name] for name in ("verdict_id", "claim", "content_id", "excerpt")} | {
        "judge": judge.name,
        "model": _model(judge),
        "prompt_id": PROMPT_ID,
        "judged_at": outcome.started_at,
        "reply_text": outcome.reply.text,
    }
    return {"verdicts": [verdict]}
