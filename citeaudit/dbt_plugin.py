"""What must hold before dbt touches the database, whether citeaudit or the user started it."""

import sys
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin

from citeaudit.building import seeds
from citeaudit.core import database
from citeaudit.core.errors import UserError
from citeaudit.core.study import Study
from citeaudit.ingest.raw.schema import ensure_raw
from citeaudit.stock.landing import land_stock


class Plugin(BasePlugin):  # type: ignore[misc]
    # citeaudit turns this off and lands the cards itself, since only it knows a build from a queue's refresh.
    lands_stock = True
    _is_prepared = False
    _guard: database.Connection | None = None

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Runs before each connection, which dbt opens and closes many times in one build."""
        if self._guard:
            return
        study = Study(Path.cwd())
        try:
            # Held until dbt has its own, so that no other process can take the lock in between.
            self._guard = database.connect(Path(creds.path))
            if not self._is_prepared:
                study.require_current()
                seeds.check(study)
                prepare(study, self._guard)
                if self.lands_stock:
                    land_stock(study, self._guard, is_required=True)
                self._is_prepared = True
        except UserError as error:
            self._release()
            # The one kind of error that dbt prints without a traceback.
            raise RuntimeError(str(error)) from None

    def configure_connection(self, conn: database.Connection) -> None:
        # Reopening the file between models takes a quarter of a build. The dbt command lets go of it by ending.
        if Path(sys.argv[0]).name != "dbt":
            self._release()

    def _release(self) -> None:
        if self._guard:
            self._guard.close()
        self._guard = None


def prepare(study: Study, connection: database.Connection) -> None:
    ensure_raw(connection)
    connection.execute("""
        create schema if not exists meta;
        create table if not exists meta.mart_builds (mart varchar, build_id varchar, built_at timestamp);
        -- This run may rebuild the queues or the marts with other vars, so none is known to be current any more.
        create or replace table meta.current_builds (selection varchar, fingerprint varchar);
    """)
    study.output.mkdir(exist_ok=True)
