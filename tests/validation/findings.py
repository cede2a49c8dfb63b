"""What a validation reports."""

import gzip
import json
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Finding:
    what: str
    figure: str
    target: str = ""
    is_met: bool = True


def share(k: int, n: int) -> str:
    return f"{k:,} of {n:,} ({k / n:.1%})" if n else "0 of 0"


def at_least(what: str, k: int, n: int, floor: tuple[int, int]) -> Finding:
    """`floor` is the k and n that were measured. Nor may k fall, so that leaving cases out is no way to pass."""
    is_met = n > 0 and k >= floor[0] and Fraction(k, n) >= Fraction(*floor)
    return Finding(what, share(k, n), f"at least {share(*floor)}", is_met)


def at_most(what: str, k: int, n: int, ceiling: tuple[int, int]) -> Finding:
    """For a share that is better lower. `ceiling` is the k and n that were measured."""
    return Finding(what, share(k, n), f"at most {share(*ceiling)}", n > 0 and Fraction(k, n) <= Fraction(*ceiling))


def exactly(what: str, found: object, expected: object) -> Finding:
    return Finding(what, str(found), str(expected), found == expected)


def labelled(shared: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(shared / "data" / "labelled" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def auc(good: list[float], bad: list[float]) -> float:
    """How often a good one scores above a bad one. A tie counts half."""
    return sum((one > other) + (one == other) / 2 for one in good for other in bad) / (len(good) * len(bad))
