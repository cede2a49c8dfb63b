"""The values of an imported row, in the spellings that people and spreadsheets give them."""

import ast
import json
import re
import unicodedata
from typing import Any

from citeaudit.ingest.imports.tables import Record

MAX_FIELD_CHARACTERS = 20_000
NOTHING = {"", "null", "none", "nan", "n/a", "na", "-"}


def text(record: Record, name: str, limit: int = MAX_FIELD_CHARACTERS) -> str | None:
    value = record.values.get(name)
    if isinstance(value, list | dict):
        raise record.error(f"`{name}` must be text, not a list or an object.")
    if value is None or value != value:
        return None
    result = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if len(result) > limit:
        raise record.error(f"`{name}` is over the limit of {limit:,} characters. Shorten or split it.")
    # An answer is evidence. Elsewhere, a no-break space would make two questions or engines of one.
    result = result if name in ("answer", "claim", "claims.text", "file") else result.replace("\xa0", " ")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", result)).strip() or None


def required_text(record: Record, name: str, limit: int = MAX_FIELD_CHARACTERS) -> str:
    if (value := text(record, name, limit)) is None:
        raise record.error(f"`{name}` is missing. Fill it in, or remove the row.")
    return value


def optional_text(record: Record, name: str) -> str | None:
    """Text, where what programs write for a missing value counts as missing."""
    value = text(record, name)
    return None if value is None or value.lower() in NOTHING else value


def whole_number(record: Record, name: str, lowest: int, highest: int) -> int | None:
    if (value := optional_text(record, name)) is None:
        return None
    found = number(value)
    if found is None or not found.is_integer() or not lowest <= found <= highest:
        raise record.error(f"`{name}` is {value[:40]!r}. It must be a whole number from {lowest} to {highest}.")
    return int(found)


def number(value: str) -> float | None:
    """With a decimal point or comma. Three digits after either could be thousands, so they are not read."""
    spelling = unicodedata.normalize("NFKC", value)
    is_number = re.fullmatch(r"\d{1,9}([.,](\d{1,2}|\d{4,20}))?([eE][+-]?\d\d?)?", spelling)
    return float(spelling.replace(",", ".")) if is_number else None


def as_list(record: Record, name: str, value: str) -> list[Any]:
    """A list written in a cell, as JSON or as Python or numpy prints one."""
    value = value if '"' in value else value.replace("“", '"').replace("”", '"')
    for parse in (json.loads, _python_list):
        try:
            if isinstance(items := parse(value), list):
                return items
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    raise record.error(f"`{name}` is not a valid JSON list. Mend its brackets and quotation marks.")


def _python_list(value: str) -> Any:
    """numpy puts no commas between strings, and Python would join them."""
    string = "|".join(rf"{quote}(?:[^{quote}\\]|\\.)*+{quote}?" for quote in "'\"")
    return ast.literal_eval(re.sub(rf"""({string})(\s*(?=['"]))?""", _with_comma, value))


def _with_comma(found: re.Match[str]) -> str:
    return found[1] if found[2] is None else f"{found[1]}, "
