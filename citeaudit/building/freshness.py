"""Which of dbt's nodes are current. `meta.current_nodes` records what each one that citeaudit built was built from.

That is the project, and the size of each raw table whose rows the node has stored. `raw` only grows, so a size stands
for a table. A view stores nothing, so it depends only on what the tables beneath it have stored.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from citeaudit.core import database
from citeaudit.ingest.raw import schema

_PROJECT_FOLDERS = ("models", "macros", "seeds")

# For each node, the sizes of the raw tables that it has stored.
Nodes = dict[str, dict[str, int]]


def project_hash(root: Path, extra: object = None) -> str:
    digest = hashlib.sha256(repr(extra).encode())
    for path in (root / "dbt_project.yml", *(p for name in _PROJECT_FOLDERS for p in sorted((root / name).rglob("*")))):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.relative_to(root).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@dataclass(frozen=True)
class Inputs:
    project: str
    raw_sizes: dict[str, int]

    @classmethod
    def read(cls, connection: database.Connection, project: str) -> "Inputs":
        tables = schema.column_types(connection)
        return cls(project, {name: database.scalar(connection, f"select count(*) from raw.{name}") for name in tables})

    def current_nodes(self, connection: database.Connection) -> Nodes:
        if not database.has_table(connection, "meta", "current_nodes"):
            return {}
        sql = "select node, raw_sizes from meta.current_nodes where project = ?"
        recorded = connection.execute(sql, [self.project]).fetchall()
        return {node: sizes for node, sizes in recorded if sizes.items() <= self.raw_sizes.items()}

    def record(self, connection: database.Connection, nodes: Nodes) -> None:
        rows = [{"node": node, "names": list(sizes), "sizes": list(sizes.values())} for node, sizes in nodes.items()]
        sql = """
            insert into meta.current_nodes
            select entry.node, ?, map(entry.names, entry.sizes)
            from unnest(?::struct(node varchar, names varchar[], sizes bigint[])[]) as entries (entry)
        """
        connection.execute(sql, [self.project, rows])

    def nodes_beneath(self, manifest: Any, models: Iterable[str] | None) -> Nodes:
        """These models and all that they rest on, or every model and seed, as they would stand if built now."""

        def parents(node: str) -> list[str]:
            return getattr(manifest.nodes[node].depends_on, "nodes", []) if node in manifest.nodes else []

        @cache
        def beneath(node: str) -> frozenset[str]:
            return frozenset([node]).union(*map(beneath, parents(node)))

        def stored(node: str) -> dict[str, int]:
            tables = (other for other in beneath(node) if other in manifest.nodes and not is_view(other))
            sources = {source for table in tables for source in beneath(table) & manifest.sources.keys()}
            names = {manifest.sources[source].name for source in sources}
            return {name: size for name, size in self.raw_sizes.items() if name in names}

        def is_view(node: str) -> bool:
            return manifest.nodes[node].config.materialized in ("view", "ephemeral")

        built = {node for node in manifest.nodes if node.startswith(("model.", "seed."))}
        wanted = built if models is None else {node for name in models for node in beneath(f"model.citeaudit.{name}")}
        return {manifest.nodes[node].name: stored(node) for node in wanted & built}
