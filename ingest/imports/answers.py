"""Answers that a person already has."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any

from citeaudit.core.ids import stable_id, utc_now
from citeaudit.ingest.imports import fields, url_lists
from citeaudit.ingest.imports.dates import DateOrder, read_dates
from citeaudit.ingest.imports.tables import Columns, Record

MAX_ANSWER_CHARACTERS = 1_000_000
COLUMNS = Columns(
    required=("engine", "question", "answer"),
    optional=(
        *("citations", "first_marker", "claims", "asked_at", "entity", "niche", "run", "status", "served_model"),
        *("template_id", "market", "row_type"),
    ),
    synonyms={"sources": "citations", "urls": "citations", "date": "asked_at", "template": "template_id"},
    has_column_flag=True,
)
_CLAIM_URL_KEYS = ("urls", "url", "citations", "sources")
_SUCCESS = {"OK", "SUCCESS", "SUCCEEDED", "COMPLETE", "COMPLETED", "DONE", "ANSWERED", "200", "TRUE"}


def answer_rows(
    records: Iterable[Record], order: DateOrder | None = None, snapshot: date | None = None
) -> Iterator[dict[str, Any]]:
    records = list(records)
    for record, asked_at in zip(records, read_dates(records, "asked_at", order), strict=True):
        yield imported_row(_content(record, asked_at), record.file, record.row, snapshot)


def imported_row(content: dict[str, Any], file: str, row: int, snapshot: date | None) -> dict[str, Any]:
    # The id leaves out the day of import, so that the same file adds nothing on a later day.
    answer_id, now = stable_id("a", content), utc_now()
    return content | {
        "attempt_id": answer_id,
        "answer_id": answer_id,
        "is_imported": True,
        "source_file": file,
        "source_row": row,
        "snapshot": snapshot or (content["asked_at"] or now).date(),
        "landed_at": now,
    }


def _content(record: Record, asked_at: datetime | None) -> dict[str, Any]:
    status = re.sub(r"\W+", "_", (fields.optional_text(record, "status") or "OK").upper())
    status = "OK" if status in _SUCCESS else status
    claims = _claims(record)
    needed = COLUMNS.required if status == "OK" and not claims else ("engine", "question")
    if absent := [name for name in needed if name not in record.values]:
        raise record.error(f"`{absent[0]}` is missing. Fill it in, or remove the row.{COLUMNS.hint(absent[0])}")
    read_answer = fields.required_text if status == "OK" and not claims else fields.text
    first_marker = fields.whole_number(record, "first_marker", 0, 1)
    listed = url_lists.urls(record, "citations", record.values.get("citations"))
    content = {
        "engine": fields.required_text(record, "engine", 200),
        "question": fields.required_text(record, "question"),
        "answer": read_answer(record, "answer", MAX_ANSWER_CHARACTERS),
        "asked_at": asked_at,
        "status": status,
        "run": fields.whole_number(record, "run", 1, 10_000),
        "claims": claims,
        "sources": [
            {"url": entry.url, "marker": marker if entry.number is None else entry.number}
            for marker, entry in enumerate(listed, 1 if first_marker is None else first_marker)
            if entry.url
        ],
    }
    for name in ("entity", "niche", "served_model", "template_id", "market", "row_type"):
        content[name] = fields.optional_text(record, name)
    for name in ("engine", "template_id"):
        if content[name] == "all":
            raise record.error(f"`{name}` is `all`, which in the results means all of them pooled. Use another name.")
    return content


def _claims(record: Record) -> list[dict[str, Any]] | None:
    value = record.values.get("claims")
    if isinstance(value, str):
        value = fields.as_list(record, "claims", value) if value.strip() else None
    if not value:
        return None
    if not isinstance(value, list) or not all(isinstance(claim, dict) for claim in value):
        raise record.error('`claims` must be a list of {"text": ..., "urls": [...]}.')
    claims = []
    for claim in value:
        part = Record(
            record.file, record.row, {f"claims.{str(key).strip().lower()}": item for key, item in claim.items()}
        )
        cited = next(filter(None, (part.values.get(f"claims.{key}") for key in _CLAIM_URL_KEYS)), None)
        listed = url_lists.urls(part, "claims.urls", cited)
        text = fields.required_text(part, "claims.text")
        claims.append({"text": text, "urls": [entry.url for entry in listed if entry.url]})
    return claims
