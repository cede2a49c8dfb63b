"""dbt, run in this process and parsed once."""

import contextlib
import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from citeaudit import database, seeds, terminal
from citeaudit.errors import UserError
from ingest.raw.store import Store

_PROJECT_FOLDERS = ("models", "macros", "seeds")


class Dbt:
    def __init__(self, store: Store, variables: dict[str, Any] | None = None) -> None:
        self.store = store
        self._vars = ["--vars", json.dumps(variables, default=str)] if variables else []

    def build(self, select: str | None = None) -> None:
        """Everything, with its tests; or only the models and seeds that are selected."""
        self._run("Building the marts", ["build", *(["--select", select, *_WITHOUT_TESTS] if select else [])])

    def refresh(self, queue: str, after: Sequence[str] = ()) -> None:
        """Builds a queue and what it rests on, unless neither the project nor the raw tables in `after` have changed."""
        seeds.mend(self.store.study)
        with self.store.connect() as connection:
            sizes = [database.scalar(connection, f"select count(*) from raw.{table}") for table in after]
            entry = (queue, self._fingerprint(sizes))
            is_known = database.has_table(connection, "meta", "current_queues")
            current = connection.execute("from meta.current_queues").fetchall() if is_known else []
        if entry not in current:
            selection = " ".join(f"+{name}" for name in queue.split())
            self._run("Working out what is left to do", ["build", "--select", selection, *_WITHOUT_TESTS])
            # The run emptied the table. An older entry for other queues is still true of its own fingerprint only.
            kept = [older for older in current if older[0] != queue and older[1][:64] == entry[1][:64]]
            with self.store.connect() as connection:
                connection.executemany("insert into meta.current_queues values (?, ?)", [*kept, entry])

    def generate_docs(self) -> None:
        self._run("Writing dbt's documentation", ["docs", "generate", "--static", "--no-compile", "--write-json"])

    def _fingerprint(self, sizes: list[int]) -> str:
        """The project's hash, and then the sizes."""
        root = self.store.study.root
        digest = hashlib.sha256(repr(self._vars).encode())
        for path in (root / "dbt_project.yml", *(p for name in _PROJECT_FOLDERS for p in sorted((root / name).rglob("*")))):
            if path.is_file():
                digest.update(path.read_bytes())
        return f"{digest.hexdigest()} {sizes}"

    @cached_property
    def _manifest(self) -> Any:
        return _invoke(["parse", *self._vars], None)

    def _run(self, label: str, arguments: list[str]) -> None:
        seeds.mend(self.store.study)
        with self._session(), terminal.err.status(f"{label}..."):
            _invoke([*arguments, *self._vars], self._manifest)

    @contextlib.contextmanager
    def _session(self) -> Iterator[None]:
        """Holds the database open from one model to the next, and lets go of it at the end."""
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager

        with self.store.connect(), contextlib.chdir(self.store.study.root):
            try:
                yield
            finally:
                DuckDBConnectionManager.close_all_connections()


_WITHOUT_TESTS = ["--resource-type", "model", "--resource-type", "seed"]


def _invoke(arguments: list[str], manifest: Any) -> Any:
    from dbt.cli.main import dbtRunner

    flags = ["--project-dir", ".", "--profiles-dir", ".", "--log-level", "none"]
    flags += [] if "--write-json" in arguments else ["--no-write-json"]
    outcome = dbtRunner(manifest=manifest).invoke([*arguments, *flags])
    if outcome.exception:
        raise UserError(_brief(outcome.exception))
    failures = []
    for result in getattr(outcome.result, "results", ()):
        if result.status == "warn":
            terminal.warn(result.node.description or f"{result.node.name}: {result.message}")
        elif result.status in ("error", "fail"):
            failures.append(f"{result.node.name}: {_brief(result.message)}")
    if not outcome.success:
        raise UserError("\n".join(["dbt failed. Run `dbt build` for the whole log.", *failures[:5]]))
    return outcome.result


def _brief(message: object) -> str:
    lines = [line.strip() for line in str(message).splitlines()]
    return " ".join(line for line in lines if line and line not in ("Runtime Error", "Database Error"))[:600]
