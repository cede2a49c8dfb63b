"""Reads every mart and raw table of a database, with the DuckDB 1.x that is on the path."""

import sys

import duckdb

assert duckdb.__version__.startswith("1."), duckdb.__version__
connection = duckdb.connect(sys.argv[1], read_only=True)
tables = connection.sql("select schema_name, table_name from duckdb_tables() where schema_name in ('main', 'raw')")
rows = {table: connection.sql(f'from {table[0]}."{table[1]}"').fetchall() for table in tables.fetchall()}
assert rows["main", "pairs"] and rows["raw", "contents"]
print(f"DuckDB {duckdb.__version__} read {len(rows)} tables.")
