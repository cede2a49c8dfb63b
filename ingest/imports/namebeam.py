"""The Namebeam AI Visibility Record's corpus/e1 folder."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from citeaudit.core.errors import UserError
from citeaudit.ingest.imports.tables import Columns, Record, read_records

DEFAULT_ENGINES = ("openai", "gemini", "anthropic")
_COLUMNS = Columns(required=("engine", "prompt_text", "date_utc", "run_status"))


def namebeam_records(folder: Path, engines: Sequence[str]) -> Iterator[Record]:
    """Chooses files by name alone: the record's rights rule forbids even opening another engine's."""
    allowed = [engine.lower() for engine in engines]
    if "perplexity" in allowed:
        raise UserError("The record's rights rule excludes Perplexity's answers. Leave out --engine perplexity.")
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Give the record's corpus/e1 folder, unpacked.")
    folder = next(place for place in (folder / "corpus" / "e1", folder / "e1", folder) if place.is_dir())
    pattern = re.compile(rf"NB-CZ-API_.+_({'|'.join(map(re.escape, allowed))})(_r\d+)?\.json")
    paths = sorted(path for path in folder.iterdir() if pattern.fullmatch(path.name))
    if not paths:
        raise UserError(f"{folder} has no NB-CZ-API file for {', '.join(allowed)}. Give the corpus/e1 folder.")
    for path in paths:
        for record in read_records(path, _COLUMNS):
            yield _as_answer(record)


def _as_answer(record: Record) -> Record:
    row = record.values
    for name in _COLUMNS.required:
        if not row.get(name):
            raise record.error(f"`{name}` is missing. Restore the file from the record.")
    meta, sources = row.get("engine_meta"), row.get("sources_cited")
    is_empty = row["run_status"] == "OK" and not str(row.get("answer_verbatim") or "").strip()
    values = {
        "engine": row["engine"],
        "question": row["prompt_text"],
        "answer": row.get("answer_verbatim"),
        "asked_at": row["date_utc"],
        "status": "EMPTY" if is_empty else row["run_status"],
        "served_model": meta.get("served_model") if isinstance(meta, dict) else None,
        "citations": sources if isinstance(sources, list) else None,
        **{name: row.get(name) for name in ("run", "niche", "market", "row_type")},
    }
    return Record(record.file, record.row, values)
