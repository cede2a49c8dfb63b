"""The marts as files, and a blind sample for people to label. No cell can become a formula."""

import csv
import errno
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from citeaudit.core import files
from citeaudit.core.errors import UserError
from citeaudit.publish.marts import Marts

FORMATS = ("csv", "parquet", "xlsx")
_MAX_XLSX_ROWS = 1_048_575
_MAX_XLSX_CELL = 32_767
_LABELS = "SUPPORTED,PARTIAL,UNSUPPORTED,UNAVAILABLE"
# A vendor's copy holds its own evidence and rates, and nothing about the other engines.
_OF_ONE_ENGINE = {
    **dict.fromkeys(
        (
            "answers",
            "citations",
            "claims",
            "pairs",
            "verdicts",
            "rates",
            "estimates",
            "domains",
            "fetch_passes",
            "names",
        ),
        "engine = $engine",
    ),
    "details": "pair_id in (select pair_id from pairs where engine = $engine)",
    "pages": "page_id in (select page_id from citations where engine = $engine)",
    "archive_lookups": "url in (select url from citations where engine = $engine)",
    "settings": "$engine is not null",
}
_ABOUT = """
    select table_name as "table", column_name as "column", comment as description from duckdb_columns()
    where schema_name = 'main' and table_name in $tables order by table_name, column_index
"""

Query = tuple[str, dict[str, Any]]


def default_name(what: str, file_format: str, engine: str | None, *, is_fictional: bool) -> str:
    parts = [
        "fictional" * is_fictional,
        {"marts": "export", "warc": "pages"}.get(what, what),
        re.sub(r"\W+", "-", engine or ""),
    ]
    suffix = ".warc.gz" if what == "warc" else f".{file_format}" if what == "labels" or file_format == "xlsx" else ""
    return "-".join(filter(None, parts)) + suffix


def check_path(path: Path, what: str, file_format: str) -> None:
    """Refuses a path that cannot hold this export, or whose name says that it is something else."""
    if blocking := next((parent for parent in path.parents if parent.is_file()), None):
        raise UserError(f"{blocking} is a file, so nothing can be written under it. Give another path.")
    if what == "marts" and file_format != "xlsx":
        if path.is_file() or (not path.exists() and path.suffix[1:].lower() in (*FORMATS, "json", "html", "zip")):
            raise UserError(
                f"The marts as {file_format} are a folder with a file for each table, and {path} names a file. Give a"
                " folder, or a name that ends in .xlsx for one workbook."
            )
        return
    endings = (".warc.gz", ".warc") if what == "warc" else (f".{file_format}",)
    if path.is_dir() or not path.name.lower().endswith(endings):
        raise UserError(f"This export is one file. Give it a name that ends in {endings[0]}, not {path}.")


def export_marts(marts: Marts, path: Path, file_format: str, engine: str | None, *, page_texts: bool) -> int:
    """One workbook, or a folder with a file for each table."""
    names = marts.column("select table_name from duckdb_tables() where schema_name = 'main' order by 1")
    if engine is None:
        queries: dict[str, Query] = {name: (f'from "{name}" order by all', {}) for name in names}
    else:
        queries = {
            name: (f"from {name} where {only} order by all", {"engine": engine})
            for name, only in _OF_ONE_ENGINE.items()
        }
    if page_texts:
        pages, parameters = queries["pages"]
        sql = (
            "select content_id, visible_text from staging.stg_raw__contents"
            f" where content_id in (select content_id from ({pages}))"
        )
        queries["page_texts"] = (sql, parameters)
    queries["columns"] = (_ABOUT, {"tables": list(queries)})
    if file_format == "xlsx":
        with files.whole(path) as draft:
            _write_workbook(marts, draft, queries)
        return len(queries)
    earlier = _earlier_export(path, [*names, "page_texts", "columns"])
    with files.whole(path) as draft:
        draft.mkdir()
        for name, query in queries.items():
            _write_file(marts, draft / f"{name}.{file_format}", file_format, query)
        # A table left from before, in either format, could hand a vendor the other engines' rows.
        for file in earlier:
            if not (draft / file.name).exists():
                file.unlink()
    return len(queries)


def _earlier_export(folder: Path, tables: list[str]) -> list[Path]:
    """Its files. `columns` is what marks a folder as an export."""
    possible = [folder / f"{table}.{suffix}" for table in tables for suffix in ("csv", "parquet")]
    present = [file for file in possible if file.exists()]
    if present and not any(file.stem == "columns" for file in present):
        raise UserError(f"{present[0]} is not from an export, and would be replaced. Give another folder.")
    return present


def export_labels(marts: Marts, path: Path, file_format: str, engine: str | None, size: int) -> int:
    """Shows the claim and the page as it was fetched, but not the engine or any result."""
    if file_format == "parquet":
        raise UserError("Labels are filled in in a spreadsheet. Use --format xlsx or csv.")
    if path.exists():
        raise UserError(f"{path} is already there, and may hold someone's labels. Move it, or give another path.")
    sample = (
        "from pairs where page_class = 'live' and engine = coalesce($engine, engine) order by sample_order limit $size"
    )
    parameters = {"engine": engine, "size": size}
    sql = f"""
        select pair_id, claim, sampled.url, '' as label, '' as labeller, '' as note, visible_text as page_text
        from ({sample}) as sampled join pages using (page_id) left join staging.stg_raw__contents using (content_id)
        order by sample_order
    """
    with files.whole(path) as draft:
        if file_format == "xlsx":
            _write_workbook(marts, draft, {"labels": (sql, parameters)})
        else:
            _write_file(marts, draft, file_format, (sql, parameters))
    return len(marts.connection.execute(sample, parameters).fetchall())


def _rows(marts: Marts, query: Query) -> Iterator[list[Any]]:
    """The header, and then the rows, with lists as JSON."""
    result = marts.connection.execute(*query)
    yield [column[0] for column in result.description]
    while batch := result.fetchmany(1000):
        for row in batch:
            yield [json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell for cell in row]


def _write_file(marts: Marts, path: Path, file_format: str, query: Query) -> None:
    if file_format == "parquet":
        marts.connection.execute(f"copy ({query[0]}) to $path (format parquet)", query[1] | {"path": str(path)})
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for row in _rows(marts, query):
            # The apostrophe is how a spreadsheet is told that a cell is text.
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+@-]|[\t\r]", cell) else cell for cell in row
            )


def _write_workbook(marts: Marts, path: Path, queries: dict[str, Query]) -> None:
    from lxml.etree import SerialisationError
    from openpyxl import Workbook

    for name, (sql, parameters) in queries.items():
        if marts.connection.execute(f"select count(*) from ({sql})", parameters).fetchall()[0][0] > _MAX_XLSX_ROWS:
            raise UserError(f"{name} has more rows than a worksheet holds. Use --format csv or parquet.")
    workbook, zipped = Workbook(write_only=True), io.BytesIO()
    try:
        for name, query in queries.items():
            _fill_sheet(workbook.create_sheet(name), _rows(marts, query))
        workbook.save(zipped)
    except SerialisationError as error:
        # Sheets go through temporary files, and lxml names a failed write like this: IO_ENOSPC.
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, os.strerror(code)) from None
    finally:
        # A sheet that is left open prints a traceback when it is collected.
        for sheet in workbook:
            with suppress(Exception):
                sheet.close()
    path.write_bytes(zipped.getbuffer())


def _fill_sheet(sheet: Any, rows: Iterator[list[Any]]) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    sheet.freeze_panes = "A2"
    if sheet.title == "labels":
        _prepare_for_labelling(sheet)
    for row in rows:
        for index, value in enumerate(row):
            if isinstance(value, str):
                text = re.sub("[\ufffe\uffff]", " ", ILLEGAL_CHARACTERS_RE.sub(" ", value))
                row[index] = WriteOnlyCell(sheet, text[:_MAX_XLSX_CELL])
                row[index].data_type = "s"
        sheet.append(row)


def _prepare_for_labelling(sheet: Any) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation

    for column, width in zip("ABCDEFG", (25, 80, 45, 16, 16, 30, 80), strict=True):
        sheet.column_dimensions[column].width = width
    sheet.data_validations.append(DataValidation(type="list", formula1=f'"{_LABELS}"', sqref="D2:D1048576"))
