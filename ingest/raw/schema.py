"""Creates `raw`, brings an older one up to date, and refuses a format that this version cannot read.

To change `raw`, add the next numbered file to migrations/, and never edit one that is released. A new database takes
the same steps as an old one. A column added later has neither `not null` nor a default, since older spools lack it.
"""

from pathlib import Path

from citeaudit.core.database import Connection, has_table, scalar
from citeaudit.core.errors import UserError

# A database's format is the number of these steps that it has taken.
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("[0-9]*.sql"))


def ensure_raw(connection: Connection, *, is_example: bool = False) -> None:
    is_new = not has_table(connection, "raw", "study")
    stored = 0 if is_new else scalar(connection, "select max(format_version) from raw.study")
    if stored > len(MIGRATIONS):
        raise UserError(
            f"This database has raw format {stored}, and this citeaudit reads up to format {len(MIGRATIONS)}."
            " Install a newer citeaudit; the database was not changed."
        )
    # One transaction for each step: DuckDB cannot alter a table whose rows the same transaction has changed.
    for version, step in enumerate(MIGRATIONS[stored:], stored + 1):
        connection.begin()
        try:
            connection.execute(step.read_text(encoding="utf-8"))
            if version == 1:
                connection.execute("insert into raw.study values (1, ?)", [is_example])
            connection.execute("update raw.study set format_version = ?", [version])
        except BaseException:
            connection.rollback()
            raise
        connection.commit()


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
