"""The vars of dbt_project.yml: reading them, and setting them without losing the comments."""

import io
from collections.abc import Mapping
from typing import Any

import yaml
from ruamel.yaml import YAML

from citeaudit.core import yaml_files
from citeaudit.core.errors import UserError


def read_vars(project_text: str) -> dict[str, Any]:
    values = yaml_files.parse(project_text, "dbt_project.yml").get("vars") or {}
    if not isinstance(values, dict):
        raise UserError("dbt_project.yml: `vars` must hold `name: value` lines.")
    return values


def with_vars(project_text: str, values: Mapping[str, object]) -> str:
    current = read_vars(project_text)
    changed = {name: value for name, value in values.items() if name not in current or current[name] != value}
    if not changed:
        return project_text
    editor = YAML()
    editor.preserve_quotes = True
    editor.width = 10**6
    editor.indent(mapping=2, sequence=4, offset=2)
    editor.representer.add_representer(type(None), lambda to, _: to.represent_scalar("tag:yaml.org,2002:null", "null"))
    project = editor.load(project_text)
    # Spelt by PyYAML, as dbt reads with it: to ruamel.yaml the text `no` needs no quotes.
    spelt = yaml.safe_dump(changed, default_flow_style=True, allow_unicode=True, sort_keys=False)
    for name, value in editor.load(spelt).items():
        project["vars"][name] = value
    text = io.StringIO()
    editor.dump(project, text)
    return text.getvalue()
