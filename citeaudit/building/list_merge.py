"""Brings what has changed in a shipped list into the user's copy. Where both changed a thing, the user's stands."""

import csv
import io
from collections import Counter
from pathlib import Path

from citeaudit.building.seeds import Seed, as_csv, tidy
from citeaudit.ingest.imports import tables

Cells = dict[str, str]


def merge_list(path: Path, shipped: Seed, baseline: str) -> tuple[bytes, Counter[str]]:
    """The new content of the user's file, and a count of each kind of change. With none, the file is as it was."""
    old_header, old = _parse(baseline)
    _, new = _parse(shipped.path.read_text(encoding="utf-8-sig"))
    # A column that has only now been shipped cannot be asked of the user's file.
    required = [name for name in shipped.rules["required"] if name in old_header or not old_header]
    columns = tables.Columns(required, [name for name in shipped.columns if name not in required])
    own = [{name: tidy(cell) for name, cell in row.values.items()} for row in tables.read_records(path, columns)]
    own_header = list(dict.fromkeys(name for row in own for name in row)) or old_header
    header = list(dict.fromkeys([*own_header, *shipped.columns]))

    key = [name for name in key_columns(shipped) if name in old_header or not old_header]
    is_asked, ignores_case = shipped.rules.get("is_asked"), "unique" in shipped.rules
    rows, changes = (own, Counter[str]()) if is_asked else _merge_rows(own, old, new, key, ignores_case)
    changes["column added"] = sum(name not in own_header and name not in old_header for name in header)
    if not changes.total():
        return path.read_bytes(), +changes
    return as_csv([header, *([row.get(name, "") for name in header] for row in rows)]), +changes


def key_columns(seed: Seed) -> list[str]:
    """The columns by which a row is known again in another version of its list."""
    return list(seed.rules.get("unique") or seed.rules.get("key") or seed.rules["required"])


def _merge_rows(
    own: list[Cells], old: list[Cells], new: list[Cells], key: list[str], ignores_case: bool
) -> tuple[list[Cells], Counter[str]]:
    def key_of(row: Cells) -> tuple[str, ...]:
        return tuple(row.get(name, "").casefold() if ignores_case else row.get(name, "") for name in key)

    old_by_key, new_by_key = ({key_of(row): row for row in rows} for rows in (old, new))
    merged, changes = [], Counter[str]()
    for row in own:
        was, now = old_by_key.get(key_of(row)), new_by_key.get(key_of(row))
        if was and not now and _filled(row) == _filled(was):
            changes["row removed"] += 1
            continue
        updated = row
        if now and row not in new:
            untouched = [name for name in now if row.get(name, "") == was.get(name, "")] if was else now.keys() - row
            updated = row | {name: now[name] for name in untouched}
        changes["row updated"] += _filled(updated) != _filled(row)
        merged.append(updated)
    # A row that was shipped before, and is not in the user's copy, was deleted from it.
    known = old_by_key.keys() | set(map(key_of, own))
    arrivals = [row for row in new if key_of(row) not in known]
    changes["row added"] = len(arrivals)
    return merged + arrivals, changes


def _filled(row: Cells) -> Cells:
    return {name: cell for name, cell in row.items() if cell}


def _parse(text: str) -> tuple[list[str], list[Cells]]:
    reader = csv.DictReader(io.StringIO(text))
    return list(reader.fieldnames or ()), [{name: tidy(cell) for name, cell in row.items()} for row in reader]
