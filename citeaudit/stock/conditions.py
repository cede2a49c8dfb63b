"""A measured anchor's `falls_when`, and whether any figure under its key could meet it."""

import csv
import math
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from citeaudit.core.study import SHIPPED

_FIELDS = ("rate", "value", "k", "n", "ci_low", "ci_high", "cluster_ci_low", "cluster_ci_high")
_CONDITION = re.compile(rf"({'|'.join(_FIELDS)}) (above|below|at least|at most) (-?\d+(?:\.\d+)?)( ?%)?")

Ranges = dict[str, tuple[float, float]]

_SHARE, _SIGNED, _COUNT, _ANY = (0, 1), (-1, 1), (0, math.inf), (-math.inf, math.inf)
_PROPORTION: Ranges = {field: _COUNT if field in ("k", "n") else _SHARE for field in _FIELDS if field != "value"}
# Of a metric that is not listed here, such as one from a study's own model.
_UNKNOWN: Ranges = dict.fromkeys(_FIELDS, _ANY) | {"rate": _SHARE, "k": _COUNT, "n": _COUNT}
# The fields that models/marts fills in for each metric of `numbers`. Those in metrics.csv are proportions too.
_METRICS: dict[str, Ranges] = {
    r"agreement|label_agreement|domain_share|(repeat_)?changed|still_(live|holding)": _PROPORTION,
    "daily_(agreement|changed)|brand_(mention_rate|first_position|share_of_voice|total)|change": _PROPORTION,
    r"support_(mean_\w+|like_deeptrace|corrected)": {"value": _SHARE, "ci_low": _SHARE, "ci_high": _SHARE, "n": _COUNT},
    "paired_difference": {"value": _SIGNED, "ci_low": _SIGNED, "ci_high": _SIGNED, "n": _COUNT},
    "published": {"value": _SHARE},
    "difference": {"value": _SIGNED},
    "kappa": {"value": _SIGNED, "n": _COUNT},
    "(repeat_)?mean_jaccard|domain_overlap": {"value": _SHARE, "n": _COUNT},
    "urls_moved": {"value": _COUNT, "n": _COUNT},
    "(agreement_)?count|(counted_)?cost_usd|calls(_of_unknown_cost)?|labelled_(unread_)?pairs": {"value": _COUNT},
    "setting|shared_name|tracking_rows": {"value": _COUNT},
}


@cache
def ranges_of(metric: str) -> Ranges:
    """The fields that a metric's figures can have, each with its lowest and highest value."""
    with (SHIPPED / "seeds" / "reference" / "metrics.csv").open(encoding="utf-8-sig", newline="") as file:
        if any(row["metric"] == metric for row in csv.DictReader(file)):
            return _PROPORTION
    return next((ranges for names, ranges in _METRICS.items() if re.fullmatch(names, metric)), _UNKNOWN)


@dataclass(frozen=True)
class Condition:
    key: str
    field: str
    comparison: str
    threshold: str

    @classmethod
    def parse(cls, key: str, text: str) -> "Condition":
        if not (found := _CONDITION.fullmatch(text)):
            raise ValueError(
                f"`falls_when`: write it like `ci_low above 0.5`, from a field ({', '.join(_FIELDS)}),"
                " a comparison (above, below, at least, at most) and a number"
            )
        field, comparison, number, percent = found.groups()
        condition = cls(key, field, comparison, f"{Decimal(number) / 100:f}" if percent else number)
        if percent and condition._ranges.get(field, _SHARE)[1] != 1:
            raise ValueError(f"`falls_when`: `{field}` of this key is not a share. Write the number without %")
        return condition

    @property
    def _ranges(self) -> Ranges:
        return ranges_of(self.key.partition(".")[0])

    @property
    def why_never_met(self) -> str | None:
        """With the fix."""
        if self.field not in self._ranges:
            return f"this key has no `{self.field}`. Use one of {', '.join(self._ranges)}"
        (lowest, highest), number = self._ranges[self.field], float(self.threshold)
        # The interval of a proportion always has some width.
        is_proportion = self._ranges is _PROPORTION
        can_be_met = {
            "above": number < highest,
            "at least": number < highest or (number == highest and not (is_proportion and self.field == "ci_low")),
            "below": number > lowest,
            "at most": number > lowest or (number == lowest and not (is_proportion and self.field == "ci_high")),
        }
        if can_be_met[self.comparison]:
            return None
        if highest == math.inf:
            return f"`{self.field}` is never below {lowest}. Choose a number above that"
        in_percent = f"{self.field} {self.comparison} {self.threshold}%"
        fix = f"For a percentage, write `{in_percent}`" if 1 <= abs(number) < 100 else "Choose a number between them"
        return f"`{self.field}` lies between {lowest} and {highest}. {fix}"
