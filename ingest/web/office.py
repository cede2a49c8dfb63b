"""Word and Excel files as text. A damaged one raises whatever its library does."""

import io
import re
import zipfile
from datetime import datetime, time
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from citeaudit.ingest.imports.word import word_html
from citeaudit.ingest.web import html_text

_MAX_CELLS = 300_000
_NOTE_MARK = re.compile(r"\[\^(?:foot|end)note-\d+\]")
_PLACES = re.compile(r"0(?:\.(0+))?(?![0#.,?])")
# In a number format, `[$€-407]` is a euro sign, and `[$-407]` only a language.
_CURRENCY = re.compile(r"\[\$([^-\]]*)[^\]]*\]|([$€£¥₹])")


def read(data: bytes, max_bytes: int) -> dict[str, Any]:
    """Nothing for any other zip file, or one whose markup unpacks to more than `max_bytes`."""
    parts = {part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()}
    if sum(size for name, size in parts.items() if "/media/" not in name) > max_bytes:
        return {}
    if "xl/workbook.xml" in parts:
        return _workbook(data, max_bytes)
    return _document(data) if any(name.startswith("word/") for name in parts) else {}


def _document(data: bytes) -> dict[str, Any]:
    tree = LexborHTMLParser(_NOTE_MARK.sub(" ", word_html(data, "The page")))
    # Word puts a paragraph in every cell, which would give each its own line.
    for paragraph in tree.css("td > p, th > p"):
        paragraph.insert_after(" ")
        paragraph.unwrap()
    return {"media": "docx", "visible_text": html_text.readings(tree)[0]}


def _workbook(data: bytes, max_characters: int) -> dict[str, Any]:
    import openpyxl

    shown: list[str] = []
    exact: list[str] = []
    cells = characters = 0

    def result(is_truncated: bool) -> dict[str, Any]:
        return {
            "media": "xlsx",
            "visible_text": html_text.tidy_lines("\n".join(shown)),
            "spaced_lines": html_text.tidy_lines("\n".join(exact)) or None,
            "is_truncated": is_truncated,
        }

    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        shown.append(sheet.title)
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        for row in sheet.iter_rows():
            filled = [cell for cell in row if cell.value is not None]
            cells += len(row) or 1
            characters += sum(len(str(cell.value)) for cell in filled)
            if cells > _MAX_CELLS or characters > max_characters:
                return result(True)
            rounded, whole = ("\t".join(_cell(cell, is_rounded) for cell in filled) for is_rounded in (True, False))
            shown.append(rounded)
            if whole != rounded:
                exact.append(whole)
    return result(False)


def _cell(cell: Any, is_rounded: bool) -> str:
    """As its format shows it: 0.125 may be 12.5%, and 1200 may be $1200."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return " ".join(str(value).split())
    form = cell.number_format.partition(";")[0]
    currency = "".join(found.groups("")) if (found := _CURRENCY.search(form)) else ""
    digits = re.sub(r'\[[^\]]*\]|"[^"]*"|[\\_*].', "", form)
    value, unit = (value * 100, "%") if "%" in digits else (value, "")
    if is_rounded and "E" not in digits and (places := _PLACES.search(digits)):
        # Excel rounds a half up, and Python to the even digit.
        return f"{currency}{value * (1 + 1e-15):.{len(places[1] or '')}f}{unit}"
    return f"{currency}{value:.15g}{unit}"
