"""The append-only ledger. Each line holds the hash of the one before, and ledger.head holds the last line's."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from citeaudit.core import secrets
from citeaudit.core.errors import UserError
from citeaudit.core.ids import utc_now

Entry = dict[str, Any]

_RESTORE = (
    "The ledger is only ever added to: restore ledger.jsonl and ledger.head from git, or from the last edition with"
    " `citeaudit stock restore`."
)


def _hash(line: bytes) -> str:
    return hashlib.sha256(line).hexdigest()


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _head_of(data: bytes) -> bytes:
    return _hash(data.splitlines(keepends=True)[-1]).encode() if data else b""


def read_ledger(folder: Path) -> list[Entry]:
    """Refuses a ledger in which any byte has changed, or from which lines were removed."""
    entries, previous = [], ""
    for number, line in enumerate(_bytes(folder / "ledger.jsonl").splitlines(keepends=True), 1):
        try:
            entry = json.loads(line)
            is_chained = entry["previous"] == previous and entry["number"] == number
        except (ValueError, KeyError, TypeError):
            is_chained = False
        if not is_chained:
            raise UserError(f"{folder.name}/ledger.jsonl was changed at line {number} or the one before. {_RESTORE}")
        entries.append(entry)
        previous = _hash(line)
    # The draft stands in for the head if a crash came between the two writes.
    if previous.encode() not in (_bytes(folder / "ledger.head"), _bytes(folder / "ledger.head.draft") or None):
        raise UserError(f"The end of {folder.name}/ledger.jsonl does not match ledger.head. {_RESTORE}")
    return entries


def append(folder: Path, additions: Sequence[Entry]) -> list[Entry]:
    """Adds all the entries or none, and returns them with their numbers."""
    folder.mkdir(exist_ok=True)
    first = len(read_ledger(folder)) + 1
    finish_writing(folder)
    data = _bytes(folder / "ledger.jsonl")
    previous = _head_of(data).decode()
    added = []
    for number, addition in enumerate(additions, first):
        facts = {name: value for name, value in addition.items() if value is not None}
        added.append({"number": number, "at": utc_now().isoformat(timespec="seconds"), **facts, "previous": previous})
        line = secrets.redact(json.dumps(added[-1], ensure_ascii=False)).encode("utf-8", "replace") + b"\n"
        data, previous = data + line, _hash(line)
    write(folder, data)
    return added


def write(folder: Path, data: bytes) -> None:
    """The whole ledger, and its head."""
    for name, content in (("ledger.head", _head_of(data)), ("ledger.jsonl", data)):
        with (folder / f"{name}.draft").open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    for name in ("ledger.jsonl", "ledger.head"):
        (folder / f"{name}.draft").replace(folder / name)


def finish_writing(folder: Path) -> None:
    """Completes, or else undoes, a write that was killed."""
    draft = folder / "ledger.head.draft"
    if _bytes(draft) and _bytes(draft) == _head_of(_bytes(folder / "ledger.jsonl")):
        draft.replace(folder / "ledger.head")
    draft.unlink(missing_ok=True)
    (folder / "ledger.jsonl.draft").unlink(missing_ok=True)
