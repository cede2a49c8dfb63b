"""People's labels and models' verdicts."""

import re
from collections.abc import Iterable
from typing import Any

from citeaudit.core.ids import stable_id, utc_now
from citeaudit.ingest.imports import fields, url_lists
from citeaudit.ingest.imports.tables import Columns, Record

LABELS = ("SUPPORTED", "PARTIAL", "UNSUPPORTED", "UNAVAILABLE")
COLUMNS = Columns(
    required=("label",),
    optional=("labeller", "pair_id", "claim", "url", "note"),
    synonyms={"labeler": "labeller", "verdict": "label"},
)


def label_rows(records: Iterable[Record], is_model: bool, labeller: str | None) -> tuple[list[dict[str, Any]], int]:
    """Returns the rows, and how many were left out because their label is not yet filled in."""
    rows, blank = [], 0
    for record in records:
        if "label" in record.values and fields.text(record, "label") is None:
            blank += 1
        else:
            rows.append(_label(record, is_model, labeller))
    # The whole file is in each id, so that a corrected file wins over the one before it, even by changing a label back.
    file_id = stable_id("f", [{**row, "source_file": None, "source_row": None} for row in rows])
    now = utc_now()
    return [row | {"label_id": f"{file_id}_{place}", "landed_at": now} for place, row in enumerate(rows)], blank


def _label(record: Record, is_model: bool, default_labeller: str | None) -> dict[str, Any]:
    label = re.sub(r"\.$", "", fields.required_text(record, "label").upper())
    if label not in LABELS:
        raise record.error(f"`label` is {label[:40]!r}. It must be one of {', '.join(LABELS)}.")
    if not (labeller := fields.text(record, "labeller", 200) or default_labeller):
        raise record.error("`labeller` is missing. Fill it in, or pass --labeller NAME.")
    pair_id, claim, url = (fields.text(record, name) for name in ("pair_id", "claim", "url"))
    if not pair_id and not (claim and url):
        raise record.error("it names no pair. Give `pair_id`, or `claim` with `url`.")
    return {
        "is_model": is_model,
        "labeller": labeller,
        "label": label,
        "pair_id": pair_id and pair_id.lower(),
        "claim": claim,
        "url": url and url_lists.with_scheme(url),
        "note": fields.text(record, "note"),
        "source_file": record.file,
        "source_row": record.row,
    }
