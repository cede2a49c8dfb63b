"""Runs the project's macros and models in an empty DuckDB, without the seconds that dbt takes to start."""

import re
from pathlib import Path
from types import SimpleNamespace

import duckdb
import jinja2
import yaml

ROOT = Path(__file__).parents[3]


class PlainSql:
    """Every seed and model is a table of its own name. A test makes the tables that its first model reads."""

    def __init__(self, root=ROOT):
        self.root, self.connection = root, duckdb.connect()
        variables = yaml.safe_load((root / "dbt_project.yml").read_bytes())["vars"]
        self.jinja = jinja2.Environment(extensions=["jinja2.ext.do"], undefined=jinja2.StrictUndefined)
        self.jinja.globals |= {
            "ref": self._ref,
            "var": variables.get,
            "config": lambda **_: "",
            "execute": True,
            "flags": SimpleNamespace(WHICH="build"),
            "run_query": lambda sql: SimpleNamespace(rows=self.rows(sql)),
        }
        source = "".join(path.read_text(encoding="utf-8") for path in (root / "macros").glob("*.sql"))
        self.macros = vars(self.jinja.from_string(re.sub(r"(?s){% test .*?{% endtest %}", "", source)).module)

    def _ref(self, name):
        for seed in self.root.glob(f"seeds/**/{name}.csv"):
            self.rows(f"create table if not exists {name} as from read_csv(?, header := true)", str(seed))
        return name

    def rows(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

    def source_of(self, model):
        [path] = self.root.glob(f"models/**/{model}.sql")
        return path.read_text(encoding="utf-8")

    def build(self, *models):
        for model in models:
            sql = self.jinja.from_string(self.source_of(model)).render(self.macros)
            self.rows(f"create or replace table {model} as {sql}")
