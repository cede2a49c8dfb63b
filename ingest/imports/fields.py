"""The values of an imported row, in the spellings that people and spreadsheets give them."""

import ast
import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from citeaudit.tables import Record

MAX_FIELD_CHARACTERS = 20_000
MAX_SOURCES = 2_000
_NOTHING = {"", "null", "none", "nan", "n/a", "na", "-"}
_NUMBERED = re.compile(r"(?:\[(\d{1,3})\]:?|(\d{1,3})[.)])\s+")
_WITHOUT_SCHEME = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class ListedUrl:
    """A place in a list of citations. An empty place keeps the later ones at their numbers."""

    url: str | None
    number: int | None = None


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
    return None if value is None or value.lower() in _NOTHING else value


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
    """A list written in a cell, as JSON or as Python prints one."""
    for parse in (json.loads, ast.literal_eval):
        try:
            if isinstance(
                items := parse(value.replace("“", '"').replace("”", '"') if '"' not in value else value), list
            ):
                return items
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    raise record.error(f"`{name}` is not a valid JSON list. Mend its brackets and quotation marks.")


def urls(record: Record, name: str, value: object) -> list[ListedUrl]:
    if isinstance(value, str) and value.strip().startswith("[") and not _NUMBERED.match(value.strip()):
        value = as_list(record, name, value.strip())
    if isinstance(value, list):
        listed = [_listed_url(record, name, item) for item in value[: MAX_SOURCES + 1]]
    elif value is None or str(value).strip().lower() in _NOTHING:
        listed = []
    else:
        listed = _separated_urls(record, name, str(value))
    if len(listed) > MAX_SOURCES:
        raise record.error(f"`{name}` lists over the limit of {MAX_SOURCES:,} URLs. Split the answer.")
    return listed


def _listed_url(record: Record, name: str, item: object) -> ListedUrl:
    if isinstance(item, dict) and "url" in item:
        item = item["url"]
    if item is None:
        return ListedUrl(None)
    if not isinstance(item, str) or len(item) > MAX_FIELD_CHARACTERS:
        raise record.error(f"`{name}` must list URLs, and one item is not a URL.")
    numbered = _NUMBERED.match(item := item.strip())
    url = item[numbered.end() :] if numbered else item
    return ListedUrl(with_scheme(url) or None, int(numbered[1] or numbered[2]) if numbered else None)


def _separated_urls(record: Record, name: str, value: str) -> list[ListedUrl]:
    listed = []
    for cell in value.strip().strip("|").split("|")[: MAX_SOURCES + 1]:
        cell = re.sub(r"[,;](?=\s|$)|(?<![=/?&])[,;](?=https?://)", " ", cell)
        for item in re.findall(r"(?:(?:\[\d{1,3}\]:?|\d{1,3}[.)])\s+)?\S+", cell) or [None]:
            entry = _listed_url(record, name, item)
            if entry.url and not re.match(r"[a-z][a-z0-9+.-]*:\S", entry.url, re.IGNORECASE):
                raise record.error(f"`{name}` holds {entry.url[:60]!r}, which is not a URL. List only URLs.")
            listed.append(entry)
    return listed


def with_scheme(url: str) -> str:
    return f"https://{url}" if _WITHOUT_SCHEME.fullmatch(url) else url
