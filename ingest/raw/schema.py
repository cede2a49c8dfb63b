"""Creates `raw`, and refuses a format that this version cannot read."""

from pathlib import Path

from citeaudit.core.database import Connection, has_table, scalar
from citeaudit.core.errors import UserError

FORMAT_VERSION = 1


def ensure_raw(connection: Connection, *, is_example: bool = False) -> None:
    if not has_table(connection, "raw", "study"):
        connection.execute("begin")
        connection.execute(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        connection.execute("insert into raw.study values (?, ?)", [FORMAT_VERSION, is_example])
        connection.execute("commit")
    stored = scalar(connection, "select max(format_version) from raw.study")
    if stored > FORMAT_VERSION:
        raise UserError(
            f"This database has raw format {stored}, and this citeaudit reads up to format {FORMAT_VERSION}."
            " Install a newer citeaudit; the database was not changed."
        )


def holds_example(connection: Connection) -> bool:
    return bool(scalar(connection, "select bool_or(is_example) from raw.study"))


def holds_data(connection: Connection) -> bool:
    tables = ("calls", "answers", "fetches", "labels")
    return any(scalar(connection, f"select count(*) from raw.{table}") for table in tables)


def column_types(connection: Connection) -> dict[str, dict[str, str]]:
    """Each raw table's columns, in order, with their types."""
    tables: dict[str, dict[str, str]] = {}
    sql = """
        select table_name, column_name, data_type from duckdb_columns()
        where schema_name = 'raw' and table_name != 'study' order by table_name, column_index
    """
    for table, column, data_type in connection.execute(sql).fetchall():
        tables.setdefault(table, {})[column] = data_type
    return tables
