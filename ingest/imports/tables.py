"""Rows from a file as a person saved it: JSON Lines, JSON, CSV in any dialect, or xlsx."""

import csv
import difflib
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from citeaudit.core import text_files
from citeaudit.core.errors import UserError

MAX_FILE_MB = 250
_HEADER_SEARCH_ROWS = 50
_SEPARATORS = ",;\t|"
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")
_WHITESPACE = re.compile(r"\s*")

Grid = Iterable[tuple[int, Sequence[Any]]]

csv.field_size_limit(MAX_FILE_MB * 1_000_000)


@dataclass(frozen=True)
class Columns:
    required: Sequence[str]
    optional: Sequence[str] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    has_column_flag: bool = False
    # The header that --column gave for a column.
    chosen: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [*self.required, *self.optional]

    def name_of(self, header: object) -> str:
        """The column that a header means, whatever its case and spacing; an unknown header stays as it is."""
        spellings = {**{name: name for name in self.names}, **self.synonyms}
        squeezed = {_squeezed(name): meaning for name, meaning in spellings.items()}
        text = "" if header is None else str(header).strip()
        if chosen := [name for name, given in self.chosen.items() if _is_same_header(given, text)]:
            return chosen[0]
        meaning = squeezed.get(_squeezed(text), text)
        return f"{text} (replaced by --column)" if meaning in self.chosen else meaning

    def choosing(self, choices: Sequence[str]) -> "Columns":
        """With the headers that FIELD=HEADER names."""
        chosen: dict[str, str] = {}
        for choice in choices:
            given, _, header = choice.partition("=")
            if (name := self.name_of(given)) not in self.names or not header.strip():
                raise UserError(
                    f"--column {choice}: write FIELD=HEADER, where FIELD is one of {', '.join(self.names)}."
                )
            if name in chosen or any(_is_same_header(header, other) for other in chosen.values()):
                raise UserError(f"--column {choice}: that field or header is given twice. Give each once.")
            chosen[name] = header.strip()
        return replace(self, chosen=chosen)

    def check_chosen(self, names: Sequence[str], place: str) -> None:
        headers = ", ".join(filter(None, names))[:300]
        for name, header in self.chosen.items():
            if name not in names:
                raise UserError(f"{place} has no column `{header}`, which --column names. It has {headers}.")

    def hint(self, name: str) -> str:
        return f' If it is under another header, pass --column {name}="That header".' if self.has_column_flag else ""


def _squeezed(header: str) -> str:
    return re.sub(r"[\W_]+", "", header.lower())


def _is_same_header(one: str, other: str) -> bool:
    return (_squeezed(one) or one.strip()) == (_squeezed(other) or other.strip())


@dataclass(frozen=True)
class Record:
    file: str
    row: int
    values: dict[str, Any]

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.file}, row {self.row}: {problem}")


class Hyperlink(str):
    """The text of a cell that links somewhere. `target` is a URL, or the formula that makes the link."""

    target: str


def read_records(path: Path, columns: Columns, encoding: str | None = None) -> Iterator[Record]:
    """Yields each row under the names in `columns`. The format is decided by the bytes."""
    data = text_files.read_bytes(path, MAX_FILE_MB)
    if data.startswith(b"PK\x03\x04"):
        return _from_grids(path.name, _sheets(data, path.name), columns)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF")):
        raise UserError(f"{path.name} is not a format that can be imported. Save it as JSON Lines, CSV or xlsx.")
    text = text_files.decode(data, path.name, encoding)
    if not text.strip():
        raise UserError(f"{path.name} is empty. It needs the columns {', '.join(columns.required)}.")
    if re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', text) or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _from_json(path.name, text, columns)
    return _from_grids(path.name, _dialects(text, path.name), columns)


def _from_json(name: str, text: str, columns: Columns) -> Iterator[Record]:
    names_by_keys: dict[tuple[str, ...], list[str]] = {}
    for row, value in _json_objects(name, text, columns):
        if not isinstance(value, dict):
            raise UserError(f"{name}, row {row}: expected an object with {', '.join(columns.required)}.")
        if (keys := tuple(value)) not in names_by_keys:
            names_by_keys[keys] = _column_names(keys, columns, f"{name}, row {row}")
        yield Record(name, row, dict(zip(names_by_keys[keys], value.values(), strict=True)))
    # A row may leave a key out, so only a key that no row has is a missing column.
    if names_by_keys:
        columns.check_chosen(list(dict.fromkeys(chain(*names_by_keys.values()))), name)


def _json_objects(name: str, text: str, columns: Columns) -> Iterator[tuple[int, Any]]:
    """A row is a line of JSON Lines, or an item of an array."""
    decoder = json.JSONDecoder(strict=False)
    line, end = 1, 0
    while (start := end + len(_WHITESPACE.match(text, end)[0])) < len(text):  # type: ignore[index]
        line += text.count("\n", end, start)
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            row = error.lineno if text[start] == "[" else line
            raise UserError(f"{name}, row {row}: not valid JSON ({error.msg}). Mend or remove that line.") from None
        except (RecursionError, ValueError):
            raise UserError(
                f"{name}, row {line}: the JSON is too deep or too long to read. Remove that line."
            ) from None
        if isinstance(value, dict) and len(value) == 1:
            [(key, inner)] = value.items()
            value = inner if isinstance(inner, list) and columns.name_of(key) not in columns.names else value
        yield from enumerate(value, 1) if isinstance(value, list) else [(line, value)]
        line += text.count("\n", start, end)


def _dialects(text: str, name: str) -> list[Grid]:
    text = re.sub(r"\r+\n|\r", "\n", text)

    def grid(separator: str) -> Grid:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        row = 0
        try:
            for row, cells in enumerate(reader, 1):
                yield row, cells
        except csv.Error:
            raise UserError(f'{name}, row {row + 1}: a quotation mark is not closed, or not doubled ("").') from None

    return [grid(separator) for separator in _SEPARATORS]


def _sheets(data: bytes, name: str) -> list[Grid]:
    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_MB * 1e6:
            raise UserError(f"{name} unpacks to over the limit of {MAX_FILE_MB} MB. Split it into smaller files.")
        grids: list[Grid] = []
        # The quick, read-only mode does not see hyperlinks.
        parts = (archive.read(part) for part in archive.namelist() if "worksheets/" in part)
        has_links = any(re.search(rb"(?i)/hyperlink|hyperlink\(", part) for part in parts)
        linked = openpyxl.load_workbook(io.BytesIO(data)) if has_links else None
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            # Some programs write a wrong size, which would cut rows off.
            sheet.reset_dimensions()
            links = linked[sheet.title] if linked else None
            grids.append(list(enumerate(([_value(cell, links) for cell in row] for row in sheet.iter_rows()), 1)))
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, SyntaxError):
        raise UserError(f"{name} is not a readable xlsx workbook. Save it again as xlsx or CSV.") from None
    return grids


def _value(cell: Any, links: Any) -> Any:
    value = cell.value.replace("_x000D_", "\r") if isinstance(cell.value, str) else cell.value
    # A cell that the file leaves out has no coordinate.
    if not links or not hasattr(cell, "coordinate"):
        return value
    written = links[cell.coordinate]
    is_formula = written.data_type == "f" and "HYPERLINK(" in str(written.value).upper()
    target = written.value if is_formula else getattr(written.hyperlink, "target", None)
    if not target or not (isinstance(value, str) or (is_formula and value is None)):
        return value
    text = value or ""
    link = Hyperlink(text)
    link.target = target
    return link


def _from_grids(name: str, grids: list[Grid], columns: Columns) -> Iterator[Record]:
    """Reads the grid, of a file's sheets or possible dialects, that has the best header."""
    candidates = []
    for grid in grids:
        rest = iter(grid)
        head: list[tuple[int, Sequence[Any]]] = []
        failure = None
        try:
            head.extend(islice(rest, _HEADER_SEARCH_ROWS))
        except UserError as error:
            failure = error
        for index, (_, cells) in enumerate(head):
            known = {columns.name_of(cell) for cell in cells[:200]} & set(columns.names)
            candidates.append((len(known), index, head, rest, failure, isinstance(grid, list)))
    if not candidates:
        raise UserError(f"{name} has no header row. It needs the columns {', '.join(columns.required)}.")
    score, index, head, rest, failure, is_sheet = max(candidates, key=lambda candidate: candidate[0])
    header_row, header = head[index]
    names = _column_names(header, columns, f"{name}, row {header_row}")
    columns.check_chosen(names, name)
    if missing := [column for column in columns.required if column not in names]:
        needs = f"Its header row needs {', '.join(columns.required)}.{columns.hint(missing[0])}"
        raise UserError(f"{name} has no column `{missing[0]}`. {needs}")
    if is_sheet and any(other[0] == score and other[2] is not head for other in candidates):
        raise UserError(f"{name} has several sheets with these columns. Put the rows on one, or save each as a file.")
    if failure:
        raise failure
    for rows in (head[index + 1 :], rest):
        for row, cells in rows:
            if not _is_filler(cells, header):
                yield _record(name, row, names, cells, columns)


def _column_names(header: Sequence[Any], columns: Columns, place: str) -> list[str]:
    names = [columns.name_of(cell) for cell in header]
    absent = [column for column in columns.names if column not in names and column not in columns.chosen]
    for name in names:
        if name in columns.names and names.count(name) > 1:
            raise UserError(f"{place}: two columns mean `{name}`. Remove or rename one.")
        if name not in columns.names and (nearest := difflib.get_close_matches(name.lower(), absent, 1, cutoff=0.86)):
            raise UserError(
                f"{place}: unknown column `{name}`. Rename it to `{nearest[0]}`, or to something unlike it."
                + columns.hint(nearest[0])
            )
    return names


def _is_filler(cells: Sequence[Any], header: Sequence[Any]) -> bool:
    """A blank row, a rule of dashes, a code fence, a comment, or the header again."""
    filled = [text for cell in cells if cell is not None and (text := str(cell).strip())]
    is_comment = len(filled) == 1 and filled[0].startswith("# ")
    return is_comment or all(re.fullmatch(r"[-=_]{3,}|```\w*", text) for text in filled) or list(cells) == list(header)


def _record(name: str, row: int, names: list[str], cells: Sequence[Any], columns: Columns) -> Record:
    values = {column: cells[index] if index < len(cells) else None for index, column in enumerate(names) if column}
    record = Record(name, row, values)
    last_named = max(index for index, column in enumerate(names) if column)
    if any(str(cell).strip() for cell in cells[last_named + 1 :] if cell is not None):
        raise record.error("there are more cells than columns. Put quotation marks around a value with a separator.")
    for column in columns.names:
        if isinstance(value := values.get(column), str) and _SPREADSHEET_ERROR.fullmatch(value.strip()):
            raise record.error(f"`{column}` holds the spreadsheet error {value.strip()}. Mend that cell.")
    return record
