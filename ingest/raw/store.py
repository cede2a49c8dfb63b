"""A study's database and spool, held by one ingest at a time."""

import os
import shutil
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock, Timeout

from citeaudit.core import database, terminal
from citeaudit.core.database import Connection, Row
from citeaudit.core.errors import UserError
from citeaudit.core.study import Study
from citeaudit.ingest.raw import schema
from citeaudit.ingest.raw.spool import Spool, drop_torn_line

# Each load takes a block of the file, so a trickle of results waits longer than a flood.
_LOAD_AFTER_SECONDS, _LOAD_AFTER_BYTES = 60, 8_000_000
_LOAD_BATCH_BYTES = 32_000_000


class Store:
    def __init__(self, study: Study, *, is_example: bool = False) -> None:
        self.study = study
        self.is_example = is_example
        # Two spools, so that fictional results can never be loaded beside real ones.
        self.spool = Spool(study.state / ("example-spool" if is_example else "spool"))

    @contextmanager
    def connect(self, *, wait: bool = True) -> Iterator[Connection]:
        with database.connect(self.study.database, wait=wait) as connection:
            schema.ensure_raw(connection, is_example=self.is_example)
            yield connection

    def read(self, sql: str, variables: Mapping[str, Any] | None = None) -> list[Row]:
        """Runs a query, having set the variables that queue views take."""
        with self.connect() as connection:
            for name, value in (variables or {}).items():
                connection.execute(f"set variable {name} = ?", [value])
            return database.rows(connection, sql)

    def load(self, *, wait: bool = True) -> Counter[str]:
        """Moves the spool into `raw`, and returns the number of new rows by table."""
        segments = self.spool.seal()
        added: Counter[str] = Counter()
        for segment in segments:
            drop_torn_line(segment)
        if not segments or not self._make_way(segments, wait):
            return added
        try:
            with self.connect(wait=wait) as connection:
                for batch in _batches(segments):
                    added += _insert_or_set_aside(connection, batch)
                    for segment in batch:
                        segment.unlink()
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise UserError(
                f"Cannot write to {self.study.database.name}: {str(error).splitlines()[0]}. Free some disk space and"
                " run the same command again; the results are kept in the spool."
            ) from None
        return added

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Loads the spool now and then while a stage runs, and at its end."""
        is_over = threading.Event()

        def load_now_and_then() -> None:
            loaded_at, loaded_bytes = time.monotonic(), self.spool.bytes_written
            while not is_over.wait(0.25):
                if (
                    time.monotonic() - loaded_at > _LOAD_AFTER_SECONDS
                    or self.spool.bytes_written - loaded_bytes > _LOAD_AFTER_BYTES
                ):
                    loaded_at, loaded_bytes = time.monotonic(), self.spool.bytes_written
                    with suppress(UserError):
                        self.load(wait=False)

        loader = threading.Thread(target=load_now_and_then, daemon=True)
        loader.start()
        try:
            yield
        except BaseException:
            is_over.set()
            loader.join()
            # The stage's own error is the one to show; the next command loads what this cannot.
            with suppress(UserError):
                self.load(wait=False)
            raise
        is_over.set()
        loader.join()
        self.load()

    def _make_way(self, segments: list[Path], wait: bool) -> bool:
        """Moves the example's database aside for real data. False while there is nothing real enough to do it for."""
        if self.is_example:
            return True
        with self.connect(wait=wait) as connection:
            if not schema.holds_example(connection):
                return True
            _stage(connection, segments)
            sql = (
                "select bool_or(len(fetches) > 0 or len([a for a in answers if a.is_imported or a.status ="
                " 'OK']) > 0) from spooled"
            )
            if not database.scalar(connection, sql):
                return False
            connection.execute("checkpoint")
        aside = self.study.database.with_name("example.duckdb")
        self.study.database.replace(aside)
        for fictional in ("numbers.json", "report.html"):
            (self.study.output / fictional).unlink(missing_ok=True)
        terminal.note(f"Real data has arrived, so the fictional example's database is now {aside.name}.")
        return True


@contextmanager
def ingest_lock(study: Study) -> Iterator[None]:
    """Refuses a second ingest, which would pay for the same questions again."""
    study.state.mkdir(exist_ok=True)
    holder = study.state / "ingest.pid"
    lock = FileLock(study.state / "ingest.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        pid = holder.read_text().strip() if holder.exists() else "unknown"
        raise IngestRunningError(
            f"Another citeaudit (PID {pid}) is already collecting in this study. Let it finish, or stop it."
        ) from None
    try:
        with suppress(OSError):
            holder.write_text(str(os.getpid()))
        for draft in study.state.glob("*/*.draft"):
            draft.unlink()
        yield
    finally:
        lock.release()


class IngestRunningError(UserError):
    """Another process holds the ingest lock."""


def _batches(segments: list[Path]) -> Iterator[list[Path]]:
    batch: list[Path] = []
    size = 0
    for segment in segments:
        if batch and size + segment.stat().st_size > _LOAD_BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(segment)
        size += segment.stat().st_size
    yield batch


def _stage(connection: Connection, segments: list[Path]) -> dict[str, dict[str, str]]:
    """Reads segments into the temporary table `spooled`, which has a list of rows for each raw table."""
    tables = schema.column_types(connection)
    columns = {
        table: "struct("
        + ", ".join(f'"{name}" {"varchar" if kind == "BLOB" else kind}' for name, kind in types.items())
        + ")[]"
        for table, types in tables.items()
    }
    longest_line = 0
    for segment in segments:
        with segment.open("rb") as file:
            longest_line = max(longest_line, *map(len, file), 0)
    connection.execute(
        "create or replace temporary table spooled as"
        " from read_json(?, format = 'newline_delimited', columns = ?, maximum_object_size = ?)",
        # read_json takes each path as a pattern.
        [[str(segment).replace("[", "[[]") for segment in segments], columns, longest_line + 1024],
    )
    return tables


def _insert_or_set_aside(connection: Connection, segments: list[Path]) -> Counter[str]:
    """A damaged segment is kept, but must not stop every later command."""
    try:
        return _insert(connection, segments)
    except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.ConstraintException) as error:
        with suppress(duckdb.TransactionException):
            connection.execute("rollback")
        if len(segments) > 1:
            return sum((_insert_or_set_aside(connection, [segment]) for segment in segments), Counter())
        aside = shutil.copy(segments[0], segments[0].with_suffix(".damaged"))
        terminal.warn(f"Could not load some results, which are kept in {aside}: {str(error).splitlines()[0][:200]}")
        return Counter()


def _insert(connection: Connection, segments: list[Path]) -> Counter[str]:
    """Adds the rows whose key is new, so that loading a segment again after a crash adds nothing."""
    added: Counter[str] = Counter()
    tables = _stage(connection, segments)
    connection.execute("begin")
    for table, types in tables.items():
        if not database.scalar(connection, f"select count({table}) from spooled"):
            continue
        key = next(iter(types))
        values = ", ".join(f'from_base64("{name}")' if kind == "BLOB" else f'"{name}"' for name, kind in types.items())
        added[table] = database.scalar(
            connection,
            f"""
            insert into raw.{table}
            with incoming as not materialized (
                select rowid as line, generate_subscripts({table}, 1) as place, unnest({table}, max_depth := 2)
                from spooled
            ),
            new as (
                select unnest(min({{'line': line, 'place': place}})) from incoming
                anti join raw.{table} using ({key}) group by {key}
            )
            select {values} from incoming semi join new using (line, place)
            """,
        )
    connection.execute("commit")
    return added
