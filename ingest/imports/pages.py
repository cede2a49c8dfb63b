"""Pages that a person saved, as a table or as WARC."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

from citeaudit.core import text_files
from citeaudit.core.errors import UserError
from citeaudit.core.ids import stable_id, utc_now
from citeaudit.core.settings import Fetch
from citeaudit.ingest.imports import fields, url_lists, warc
from citeaudit.ingest.imports.dates import DateOrder, read_dates
from citeaudit.ingest.imports.tables import Columns, Record, read_records
from citeaudit.ingest.raw.spool import Result
from citeaudit.ingest.tasks import run_workers
from citeaudit.ingest.web.attempt import Attempt
from citeaudit.ingest.web.reading import PROCESSES, Reader

COLUMNS = Columns(required=("url", "status"), optional=("body", "file", "content_type", "fetched_at", "final_url"))

# An attempt, when it was made, and the snapshot that it served where it came from another study.
SavedPage = tuple[Attempt, datetime | None, date | None]


def saved_pages(path: Path, limits: Fetch, order: DateOrder | None, encoding: str | None) -> Iterator[SavedPage]:
    if warc.is_warc(path):
        yield from warc.read_warc(path, limits)
        return
    records = list(read_records(path, COLUMNS, encoding))
    for record, fetched_at in zip(records, read_dates(records, "fetched_at", order), strict=True):
        yield _attempt(record, path.parent, limits), fetched_at, None


async def land_pages(pages: Iterator[SavedPage], limits: Fetch, add: Callable[[Result], object]) -> int:
    reader, now, total = Reader(limits), utc_now(), 0

    async def work() -> None:
        nonlocal total
        for attempt, fetched_at, snapshot in pages:
            total += 1
            result = await reader.result(
                replace(attempt, fetched_at=fetched_at or now), "import", snapshot or (fetched_at or now).date(), 0
            )
            [row] = result["fetches"]
            facts = (row[name] for name in ("url", "http_status", "final_url", "content_id", "error_kind"))
            row["fetch_id"] = stable_id("f", *facts, fetched_at, snapshot)
            add(result)

    await run_workers(PROCESSES, work)
    return total


def _attempt(record: Record, folder: Path, limits: Fetch) -> Attempt:
    url = url_lists.with_scheme(fields.required_text(record, "url"))
    fields.required_text(record, "status")
    status = fields.whole_number(record, "status", 100, 999) or 0
    content_type = fields.optional_text(record, "content_type") or ""
    text, file = record.values.get("body"), fields.text(record, "file")
    if file and text:
        raise record.error("it has both `body` and `file`. Keep one.")
    if file:
        if not (folder / file).is_file():
            raise record.error(f"there is no file {folder / file}. `file` is relative to the import file.")
        try:
            body = text_files.read_bytes(folder / file, max(limits.max_page_mb, limits.max_pdf_mb))
        except UserError as error:
            raise record.error(str(error)) from None
    elif isinstance(text, list | dict) or ("body" not in record.values and status < 300):
        raise record.error("it needs `body` (the page as text) or `file` (a path to its bytes).")
    else:
        body = str(text or "").encode("utf-8", "replace")
        # The text is already decoded, so what the page says about its own encoding no longer holds.
        content_type = f"{content_type.partition(';')[0]}; charset=utf-8"
        if len(body) > limits.max_page_mb * 1e6:
            raise record.error(f"`body` is over the limit of {limits.max_page_mb:g} MB. Raise fetch.max_page_mb.")
    return Attempt(
        url,
        http_status=status,
        headers={"content-type": content_type},
        final_url=fields.optional_text(record, "final_url") or url,
        body=io.BytesIO(body),
    )
