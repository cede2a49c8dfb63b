"""The rules of macros/shared_rules.sql, for commands that would otherwise have to start dbt for them."""

from functools import cache
from typing import Any

import duckdb
import jinja2

from citeaudit.core import database
from citeaudit.core.study import SHIPPED


@cache
def macros() -> Any:
    """Each takes SQL and returns SQL, as it does in a model."""
    return jinja2.Template((SHIPPED / "macros" / "shared_rules.sql").read_text(encoding="utf-8")).module


def json_in_reply(reply: str) -> str | None:
    found: str | None = _value(f"json({macros().json_in_reply('$1')})", reply.encode("utf-8", "replace").decode())
    return found


def total_cost(costs: list[float | None]) -> float | None:
    """Of calls that were all billed."""
    total: float | None = _value(f"{macros().total_cost('cost', 'true')} from unnest($1::double[]) as _(cost)", costs)
    return total


def finding_status(verdict: str, resolution: str | None) -> str:
    return str(_value(macros().finding_status("$1", "$2"), verdict, resolution))


def _value(expression: str, *parameters: object) -> Any:
    with duckdb.connect() as connection:
        return database.scalar(connection, f"select {expression}", parameters)
