"""YAML that people edit, read into pydantic models with errors that name the key."""

import difflib
from collections.abc import Hashable
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from citeaudit.core.errors import UserError


class Strict(BaseModel):
    """A mapping that refuses a key it does not know, and suggests the nearest one."""

    model_config = ConfigDict(
        extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                nearest = difflib.get_close_matches(str(key).lower(), cls.model_fields, n=1)
                fix = f"Did you mean `{nearest[0]}`?" if nearest else f"The keys are {', '.join(cls.model_fields)}."
                raise ValueError(f"unknown key `{key}`. {fix}")
        return data


class Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"`{key.value}` is given twice", problem_mark=key.start_mark, note="Keep one"
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse(text: str, name: str, first_line: int = 1, loader: type[Loader] = Loader) -> dict[str, Any]:
    try:
        data = yaml.load(text.replace("\xa0", " "), Loader=loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + first_line}" if error.problem_mark else ""
        fix = error.note or "Check the indentation (spaces, not tabs) and quotes"
        raise UserError(f"{name}{line}: {error.problem}. {fix}.") from None
    except yaml.reader.ReaderError as error:
        number = text.count("\n", 0, error.position) + first_line
        raise UserError(
            f"{name}, line {number}: it has the control character U+{error.character:04X}. Remove it."
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"{name} is not valid YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(data, dict):
        raise UserError(f"{name} must hold `key: value` lines.")
    return data


Model = TypeVar("Model", bound=BaseModel)
_FIXES = {
    "list_type": ". Put each item on a line of its own, after `- `",
    "string_type": ". Write one text, in quotes",
}


def validate(model: type[Model], data: object, name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
        cause = "is missing. Add it" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
        cause += _FIXES.get(problem["type"], "")
        ending = "" if cause.endswith((".", "?")) else "."
        raise UserError(f"{name}: {f'`{place}`: ' if place else ''}{cause}{ending}") from None
