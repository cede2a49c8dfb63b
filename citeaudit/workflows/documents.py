"""Lands saved answers and reports: all of them, or none if one cannot be read."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from citeaudit.core import terminal
from citeaudit.core.errors import UserError
from citeaudit.ingest.imports.answers import answer_rows
from citeaudit.ingest.imports.document import find_documents, read_document
from citeaudit.ingest.imports.revisions import Revision
from citeaudit.workflows.importing import land
from citeaudit.workflows.session import Session


def import_documents(
    session: Session, paths: Sequence[Path], engine: str, day: date | None = None, *, replace: bool = False
) -> None:
    if engine.strip() in ("", "all"):
        raise UserError("--engine needs a name other than `all`, which in the results means all engines pooled.")
    records = [read_document(path).as_record(engine) for path in find_documents(paths)]
    revision = Revision(session.store, list(answer_rows(records, snapshot=day)))
    # Each engine's answer to one question is likely to be saved under the same name.
    revision.dropped = [row for row in revision.dropped if row["engine"] == revision.rows[0]["engine"]]
    withdrawals = revision.withdrawals() if replace else []
    land(session.store, "answers", "document", revision.additions(move=replace and day is not None), withdrawals)
    if revision.dropped:
        earlier = terminal.count(len(revision.dropped), "earlier version")
        names = ", ".join(sorted({row["source_file"] for row in revision.dropped}))[:200]
        if replace:
            terminal.note(f"Withdrew {earlier} of {names}.")
        else:
            terminal.warn(f"Kept {earlier} of {names}. If this is a correction, add --replace.")
    if day and revision.moved and not replace:
        terminal.warn(f"Left {terminal.count(len(revision.moved), 'document')} under another snapshot. Add --replace.")
