"""The marts and numbers.json of one build. Figures of two builds are never mixed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from citeaudit.core import database
from citeaudit.core.database import Row
from citeaudit.core.errors import UserError
from citeaudit.core.study import Study


@dataclass(frozen=True)
class Marts:
    connection: database.Connection
    build_id: str
    is_fictional: bool
    latest_snapshot: date | None
    numbers: dict[str, dict[str, Any]]

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return database.rows(self.connection, sql, parameters)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.connection.execute(sql, parameters).fetchall()]

    def snapshots(self) -> list[date]:
        return self.column("select distinct snapshot from counts order by snapshot")

    def engines(self, snapshot: date | None) -> list[str]:
        return self.column(
            "select distinct engine from counts where snapshot = ? and engine != 'all' order by 1", snapshot
        )


@contextmanager
def open_marts(study: Study) -> Iterator[Marts]:
    if not (study.database.exists() and study.numbers_file.exists()):
        raise UserError("Nothing has been built yet. Run `make build`.")
    with database.connect(study.database, read_only=True) as connection:
        try:
            published = json.loads(study.numbers_file.read_bytes())
            latest = date.fromisoformat(published["latest_snapshot"]) if published["latest_snapshot"] else None
            marts = Marts(connection, published["build_id"], published["is_fictional"], latest, published["numbers"])
        except (ValueError, KeyError, TypeError):
            raise UserError("output/numbers.json is damaged. Run `make build`.") from None
        # A table that an older version built and this one does not is no part of the build.
        sql = """
            select arg_max(build_id, built_at) = ? as is_same from meta.mart_builds
            where mart in ? group by mart
        """
        names = [path.stem for path in (study.root / "models" / "marts").rglob("*.sql")]
        is_built = database.has_table(connection, "meta", "mart_builds")
        matches = marts.column(sql, marts.build_id, names) if is_built else []
        if len(matches) != len(names) or not all(matches):
            raise UserError(
                "The marts and output/numbers.json are not all from the same build, so their figures may disagree."
                " The last build failed, or left out some models. Run `make build` until it succeeds."
            )
        yield marts
