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


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse(text: str, name: str, first_line: int = 1) -> dict[str, Any]:
    try:
        data = yaml.load(text.replace("\xa0", " "), Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + first_line}" if error.problem_mark else ""
        raise UserError(
            f"{name}{line}: {error.problem}. Check the indentation (spaces, not tabs) and quotes."
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"{name} is not valid YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(data, dict):
        raise UserError(f"{name} must hold `key: value` lines.")
    return data


Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], data: object, name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
        cause = "is missing. Add it" if problem["type"] == "missing" else problem["msg"].removeprefix("Value error, ")
        ending = "" if cause.endswith((".", "?")) else "."
        raise UserError(f"{name}: {f'`{place}`: ' if place else ''}{cause}{ending}") from None
