"""Lands a file whole or not at all, and says what came of it."""

import asyncio
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from citeaudit import terminal
from citeaudit.errors import UserError
from citeaudit.session import Session
from citeaudit.tables import Columns, Record, read_records
from ingest.imports import answers, labels, pages
from ingest.imports.dates import DateOrder
from ingest.raw.schema import holds_example
from ingest.raw.store import Store


def import_answers(
    session: Session, path: Path, order: DateOrder | None = None, encoding: str | None = None, day: date | None = None
) -> None:
    import_answer_records(
        session, _noting_unused(read_records(path, answers.COLUMNS, encoding), answers.COLUMNS), order, day
    )


def import_answer_records(
    session: Session, records: Iterable[Record], order: DateOrder | None = None, day: date | None = None
) -> None:
    _land(session.store, "answers", "answer", answers.answer_rows(records, order, day))


def import_pages(session: Session, path: Path, order: DateOrder | None = None, encoding: str | None = None) -> None:
    limits = session.settings.fetch
    with session.store.spool.all_or_nothing() as add:
        total = asyncio.run(pages.land_pages(pages.saved_pages(path, limits, order, encoding), limits, add))
    _report("page", total, session.store.load()["fetches"])


def import_labels(
    session: Session, path: Path, *, is_model: bool, labeller: str | None = None, encoding: str | None = None
) -> None:
    rows, blank = labels.label_rows(read_records(path, labels.COLUMNS, encoding), is_model, labeller)
    if blank and not rows:
        raise UserError(f"{path.name}: no row has a `label`. Fill in {', '.join(labels.LABELS)}.")
    # Labels are about the pairs that are there, so those of the example's pairs stay with the example.
    with session.store.connect() as connection:
        store = Store(session.study, is_example=holds_example(connection))
    _land(store, "labels", "verdict" if is_model else "label", rows)
    if blank:
        terminal.warn(f"Left out {terminal.count(blank, 'row')} with no label.")


def _land(store: Store, table: str, noun: str, rows: Iterable[dict[str, Any]]) -> None:
    total = 0
    with store.spool.all_or_nothing() as add:
        for row in rows:
            add({table: [row]})
            total += 1
    _report(noun, total, store.load()[table])


def _report(noun: str, total: int, added: int) -> None:
    known = f" ({total - added:,} already there)" if total > added else ""
    terminal.note(f"Imported {terminal.count(added, noun)}{known}.")


def _noting_unused(records: Iterable[Record], columns: Columns) -> Iterator[Record]:
    unused: set[str] = set()
    for record in records:
        unused |= {name for name in record.values if name not in columns.names}
        yield record
    if unused:
        terminal.warn(f"Not used: {', '.join(sorted(unused))[:300]}. The columns are {', '.join(columns.names)}.")
