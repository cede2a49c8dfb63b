"""dbt, run in this process and parsed once."""

import contextlib
import gc
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from citeaudit.building import seeds
from citeaudit.core import database, terminal
from citeaudit.core.errors import UserError
from citeaudit.ingest.raw import schema
from citeaudit.ingest.raw.store import Store
from citeaudit.stock.landing import land_stock

_PROJECT_FOLDERS = ("models", "macros", "seeds")
_EVERYTHING = "*"
_WITHOUT_TESTS = ["--resource-type", "model", "--resource-type", "seed"]


class Dbt:
    def __init__(self, store: Store, variables: dict[str, Any] | None = None) -> None:
        self.store = store
        self._vars = ["--vars", json.dumps(variables, default=str)] if variables else []
        self._built: dict[str, dict[str, int]] = {}

    def build(self, select: str | None = None) -> None:
        """Everything, with its tests; or only the models and seeds that are selected."""
        inputs = self._inputs()
        self._run("Building the marts", ["build", *(["--select", select, *_WITHOUT_TESTS] if select else [])])
        if not select:
            with self.store.connect() as connection:
                connection.execute("insert into meta.current_builds values (?, ?)", self._whole_build(inputs))

    def build_if_stale(self) -> None:
        """Builds everything, unless citeaudit last did so from the same project, seeds, vars, data and stock."""
        entry = self._whole_build(self._inputs())
        with self.store.connect() as connection:
            is_current = entry in _remembered(connection)
        if not is_current:
            self.build()

    def _inputs(self) -> str:
        """Makes ready what a build reads, and returns its fingerprint. `raw` only grows, so its sizes stand for it."""
        seeds.mend(self.store.study)
        with self.store.connect() as connection:
            land_stock(self.store.study, connection, is_required=True)
            return f"{self._project_hash()} {_sizes(connection, schema.column_types(connection))}"

    def _whole_build(self, inputs: str) -> tuple[str, str]:
        numbers = self.store.study.numbers_file
        return _EVERYTHING, f"{inputs} {hashlib.sha256(numbers.read_bytes() if numbers.exists() else b'').hexdigest()}"

    def refresh(self, *queues: str, after: Sequence[str] = ()) -> None:
        """Builds queues and what they rest on, unless neither the project nor the raw tables in `after` have changed.

        The database remembers this, so that a run that resumes does not even start dbt.
        """
        seeds.mend(self.store.study)
        project = self._project_hash()
        with self.store.connect() as connection:
            sizes, remembered = _sizes(connection, after), _remembered(connection)
        entry = (" ".join(queues), f"{project} {sizes}")
        if entry in remembered:
            return
        current = [older for older in remembered if older[1].startswith(project)]
        if not current:
            self._built.clear()
        self._build_what_is_stale(queues)
        with self.store.connect() as connection:
            kept = [older for older in current if older[0] != entry[0]]
            connection.executemany("insert into meta.current_builds values (?, ?)", [*kept, entry])

    def _build_what_is_stale(self, queues: Sequence[str]) -> None:
        """A model that this process has built stays, unless a raw table beneath it has grown."""
        with self._session() as connection:
            nodes = self._manifest.nodes

            @cache
            def beneath(node: str) -> frozenset[str]:
                parents = getattr(nodes[node].depends_on, "nodes", ()) if node in nodes else ()
                return frozenset([node]).union(*map(beneath, parents))

            sizes = {
                name: database.scalar(connection, f"select count(*) from raw.{source.name}")
                for name, source in self._manifest.sources.items()
            }
        wanted = {node for queue in queues for node in beneath(f"model.citeaudit.{queue}") if node in nodes}
        states = {node: {source: sizes[source] for source in beneath(node) & sizes.keys()} for node in wanted}
        stale = {nodes[node].name for node in wanted if self._built.get(node) != states[node]} | set(queues)
        self._run("Working out what is left to do", ["build", "--select", " ".join(stale), *_WITHOUT_TESTS])
        self._built |= states

    def generate_docs(self) -> None:
        with self._session(), terminal.err.status("Writing dbt's documentation..."):
            _invoke(["docs", "generate", "--write-json"], None)

    def _project_hash(self) -> str:
        root = self.store.study.root
        digest = hashlib.sha256(repr(self._vars).encode())
        for path in (
            root / "dbt_project.yml",
            *(p for name in _PROJECT_FOLDERS for p in sorted((root / name).rglob("*"))),
        ):
            if path.is_file():
                digest.update(path.read_bytes())
        return digest.hexdigest()

    @cached_property
    def _manifest(self) -> Any:
        # What is made here lasts as long as the process, so the collector would only walk it again and again.
        gc.disable()
        try:
            return _invoke(["parse", *self._vars], None)
        finally:
            gc.freeze()
            gc.enable()

    def _run(self, label: str, arguments: list[str]) -> None:
        seeds.mend(self.store.study)
        with self._session(), terminal.err.status(f"{label}..."):
            _invoke([*arguments, *self._vars], self._manifest)

    @contextlib.contextmanager
    def _session(self) -> Iterator[database.Connection]:
        """Holds the database open from one model to the next, and lets go of it at the end."""
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager

        from citeaudit.dbt_plugin import Plugin

        Plugin.lands_stock = False
        with self.store.connect() as connection, contextlib.chdir(self.store.study.root):
            try:
                yield connection
            finally:
                DuckDBConnectionManager.close_all_connections()


def _sizes(connection: database.Connection, tables: Iterable[str]) -> dict[str, int]:
    return {table: database.scalar(connection, f"select count(*) from raw.{table}") for table in tables}


def _remembered(connection: database.Connection) -> list[tuple[str, str]]:
    is_known = database.has_table(connection, "meta", "current_builds")
    return connection.execute("from meta.current_builds").fetchall() if is_known else []


def _invoke(arguments: list[str], manifest: Any) -> Any:
    from dbt.cli.main import dbtRunner

    flags = ["--project-dir", ".", "--profiles-dir", ".", "--log-level", "none"]
    flags += [] if "--write-json" in arguments else ["--no-write-json"]
    # dbt notes in the manifest that it wrote a staging model into a node's SQL, and would not do so a second time.
    for node in manifest.nodes.values() if manifest else ():
        if getattr(node, "extra_ctes", None):
            node.extra_ctes, node.extra_ctes_injected = [], False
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
