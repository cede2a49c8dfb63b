"""What a validation reports."""

import gzip
import json
from dataclasses import dataclass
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


def at_least(what: str, k: int, n: int, least: float) -> Finding:
    """`least` is a count, or a share if it is under 1."""
    if least < 1:
        return Finding(what, share(k, n), f"at least {least:.0%}", n > 0 and k / n >= least)
    return Finding(what, share(k, n), f"at least {least}", k >= least)


def exactly(what: str, found: object, expected: object) -> Finding:
    return Finding(what, str(found), str(expected), found == expected)


def labelled(shared: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(shared / "data" / "labelled" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
