"""Correcting an import. `raw` only grows, so a correction is a later row."""

from collections.abc import Iterator
from typing import Any

from citeaudit.core import shared_rules
from citeaudit.core.database import Row
from citeaudit.core.ids import new_id, utc_now
from citeaudit.ingest.raw.store import Store

# In lower case, which no imported status is.
WITHDRAWN = "withdrawn"
_STANDING = """
    with imported as (
        select attempt_id, landed_at, answer_id, is_imported, source_file, snapshot, engine, question, status
        from raw.answers where is_imported
    )
    {standing}
"""


class Revision:
    """What a file's rows add to the answers imported before."""

    def __init__(self, store: Store, rows: list[dict[str, Any]]) -> None:
        self.rows = rows
        sql = _STANDING.format(standing=shared_rules.macros().standing_attempts("imported"))
        standing = {row["answer_id"]: row for row in store.read(sql)}
        known = {row["answer_id"] for row in store.read("select answer_id from raw.answers where is_imported")}
        files, ids = ({row[name] for row in rows} for name in ("source_file", "answer_id"))
        self._withdrawn = known - standing.keys()
        # Imported before from a file of this name, and not in it now.
        self.dropped: list[Row] = [
            row for key, row in standing.items() if row["source_file"] in files and key not in ids
        ]
        self.moved = {
            row["answer_id"] for row in rows if standing.get(row["answer_id"], row)["snapshot"] != row["snapshot"]
        }

    def additions(self, *, move: bool) -> Iterator[dict[str, Any]]:
        batch, again = new_id(), self._withdrawn | (self.moved if move else set())
        for row in self.rows:
            yield row | {"attempt_id": f"{row['answer_id']}_{batch}"} if row["answer_id"] in again else row

    def withdrawals(self) -> list[dict[str, Any]]:
        return [row | {"attempt_id": new_id(), "status": WITHDRAWN, "landed_at": utc_now()} for row in self.dropped]
