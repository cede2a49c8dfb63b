"""A list of citations, in the forms in which people and programs write one."""

import re
from dataclasses import dataclass

from citeaudit.ingest.imports import fields
from citeaudit.ingest.imports.tables import Hyperlink, Record

MAX_SOURCES = 2_000
_NUMBER = r"(?:\[(\d{1,3})\]:?\s*|(\d{1,3})[.)](?:\s+|(?=http)))"
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:\S", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?].*)?", re.IGNORECASE)
_URL_IN_TEXT = re.compile(r"""https?://(?:[^\s<>()\[\]"]|\([^\s()]*\))+""", re.IGNORECASE)


@dataclass(frozen=True)
class ListedUrl:
    """A place in a list of citations. An empty place keeps the later ones at their numbers."""

    url: str | None
    number: int | None = None


def urls(record: Record, name: str, value: object) -> list[ListedUrl]:
    if isinstance(value, Hyperlink) and "://" not in value and not re.search(r"[|\n]", value.strip()):
        value = value.target
    if isinstance(value, str) and re.match(r"""\s*\[\s*(["'“{\]]|null|None)""", value):
        value = fields.as_list(record, name, value.strip())
    if isinstance(value, list):
        listed = [_item(record, name, item) for item in value[: MAX_SOURCES + 1]]
    elif value is None or str(value).strip().lower() in fields.NOTHING:
        listed = []
    else:
        listed = _separated(record, name, str(value))
    if len(listed) > MAX_SOURCES:
        raise record.error(f"`{name}` lists over the limit of {MAX_SOURCES:,} URLs. Split the answer.")
    return listed


def with_scheme(url: str) -> str:
    return f"https://{url}" if _WITHOUT_SCHEME.fullmatch(url) else url


def _item(record: Record, name: str, item: object) -> ListedUrl:
    """One URL, perhaps with a number, a bullet or a title, or as a Markdown link."""
    if isinstance(item, dict) and "url" in item:
        item = item["url"]
    if item is None:
        return ListedUrl(None)
    if not isinstance(item, str) or len(item) > fields.MAX_FIELD_CHARACTERS:
        raise record.error(f"`{name}` must list URLs, and one item is not a URL.")
    numbered = re.match(rf"(?:[-*•]\s+)?{_NUMBER}", item := item.strip())
    url = item[numbered.end() :] if numbered else item
    if not re.match(r"\w+://|javascript:|data:", url) and len(found := set(_URL_IN_TEXT.findall(url))) == 1:
        url = found.pop().rstrip(".,;")
    return ListedUrl(with_scheme(url) or None, int(numbered[1] or numbered[2]) if numbered else None)


def _separated(record: Record, name: str, value: str) -> list[ListedUrl]:
    value = value.strip()
    if value.startswith("[http") and value.endswith("]"):
        value = value[1:-1]
    listed: list[ListedUrl] = []
    for cell in value.strip("|").split("|")[: MAX_SOURCES + 1]:
        cell = re.sub(r"[,;](?=\s|$)|(?<![=?&])[,;](?=https?://)", " ", cell)
        lines = [line.strip() for line in cell.splitlines() if line.strip()]
        listed += [entry for line in lines for entry in _line(record, name, line)] or [ListedUrl(None)]
    return listed


def _line(record: Record, name: str, line: str) -> list[ListedUrl]:
    words = re.finditer(rf"(?:[-*•]\s+)?{_NUMBER}?(?:\[[^\[\]]*\]\()?\S+", line)
    entries = [_item(record, name, word[0]) for word in words]
    others = [entry.url for entry in entries if entry.url and not _SCHEME.match(entry.url)]
    if not others:
        return entries
    if len(found := _URL_IN_TEXT.findall(line)) == 1:
        return [ListedUrl(found[0].rstrip(".,;"), entries[0].number)]
    raise record.error(f"`{name}` holds {others[0][:60]!r}, which is not a URL. List only URLs, or one on each line.")
