"""Dates in their common spellings, as UTC. An ambiguous one is refused, never guessed."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from dateutil import parser

from citeaudit.ingest.imports import fields
from citeaudit.ingest.imports.tables import Record

DateOrder = Literal["dmy", "mdy"]

_NUMERIC = re.compile(r"(?<![\d/.:+-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
# Hours from UTC. CST, IST and BST each mean several zones, and are refused.
_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "JST": 9}
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
# A spelling that leaves a part out parses differently under these two.
_DEFAULTS = (datetime.fromisoformat("2001-01-01"), datetime.fromisoformat("2002-03-03"))


def read_dates(records: Sequence[Record], name: str, order: DateOrder | None) -> list[datetime | None]:
    """Reads a whole column, since one row's 25/12/2026 settles another's 01/02/2026."""
    values = [unicodedata.normalize("NFKC", fields.optional_text(record, name) or "") for record in records]
    numeric = [found for value in values if (found := _NUMERIC.search(value))]
    evidence: set[DateOrder] = set()
    for found in numeric:
        if int(found[3]) > 12:
            evidence.add("mdy")
        elif (int(found[1]) > 12 or found[2] == ".") and not _could_start_with_year(found):
            evidence.add("dmy")
    order = order or (evidence.pop() if len(evidence) == 1 else None)
    return [_read(record, name, value, order) if value else None for record, value in zip(records, values, strict=True)]


def _read(record: Record, name: str, value: str, order: DateOrder | None) -> datetime:
    spelling = re.sub(r"(\d{4})年(\d\d?)月(\d\d?)日", r"\1-\2-\3 ", value)
    if found := _NUMERIC.search(value):
        first, second = int(found[1]), int(found[3])
        if order is None and first != second and max(first, second) <= 12:
            raise record.error(
                f"`{name}` is {value!r}, which could be day first or month first."
                " Write it as 2026-12-31 or, for an import, pass --date-order dmy or mdy."
            )
        if order is None and _could_start_with_year(found):
            raise record.error(
                f"`{name}` is {value!r}, which could be day first or year first."
                " Write it as 2026-12-31 or, for an import, pass --date-order dmy."
            )
        day, month = (first, second) if order == "dmy" or (order is None and first > 12) else (second, first)
        spelling = f"{found[4].rjust(4, '0').replace('00', '20', len(found[4]) == 2)}-{month:02}-{day:02}"
        spelling = f"{value[: found.start()]}{spelling}{value[found.end() :]}"
    try:
        moment = _parse(spelling)
        moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        if not 1990 <= moment.year <= 2100:
            raise ValueError
    except (ValueError, OverflowError, OSError, parser.UnknownTimezoneWarning):
        raise record.error(f"`{name}` is {value[:40]!r}, which is not a date. Write it as 2026-12-31.") from None
    return moment


def _could_start_with_year(found: re.Match[str]) -> bool:
    return found[2] == "-" and len(found[4]) == 2 and int(found[1]) >= 20 and int(found[4]) <= 31


def _parse(value: str) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", value):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(value.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}", value):
        return datetime.fromtimestamp(float(value) / (1000 if value.isdigit() and len(value) == 13 else 1), UTC)
    if found := re.search(r"\d{4}-\d\d-\d\d", value):
        # Fails on a thirteenth month, where dateutil would swap it with the day.
        datetime.fromisoformat(found[0])
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        # dateutil reads GMT+2 as POSIX does, as two hours behind.
        value = re.sub(r"(GMT|UTC)(?=[+-])", "", value[:80])
        zones = {zone: 3600 * hours for zone, hours in _ZONES.items()}
        first, second = (parser.parse(value, default=default, tzinfos=zones) for default in _DEFAULTS)
    if first != second:
        raise ValueError
    return first
