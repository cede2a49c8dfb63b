"""The study that tests of scoring share, so that more cases need no more builds.

Either add a line to a file in models/cases/pairs (models/test_pairs.py gives the form), or, in any test file:

    SCORING = Cases(answers=[{"engine": "mine", ...}], pages=[{"url": "https://mine.example/", ...}])

    def test_something(scored):
        assert scored.value("select outcome from pairs where engine = 'mine'") == "found"

Other files' rows are in the study too, so use an engine and hosts of your own, and select by them.
A file that needs other files' cases even when it is run alone lists their modules in `ALSO_SCORED`.
"""

import json
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

CASE_FILES = Path(__file__).parent / "models/cases"


@dataclass(frozen=True)
class Cases:
    # Rows for `citeaudit import`.
    answers: Sequence[dict] = ()
    pages: Sequence[dict] = ()
    # Lines to add, by the seed's name.
    seeds: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Called with the Lab before the build. The file's tests find its result in `scored.prepared`.
    prepare: Callable | None = None


def read_cases(pattern):
    paths = sorted(CASE_FILES.glob(f"{pattern}.jsonl"))
    assert paths, f"No case file matches {pattern}"
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def build(lab, cases_by_file):
    """Keeps the build's output in `built`. A `prepare` that fails is a failure of its own file alone."""
    lab.prepared, lab.failures = {}, {}
    for kind in ("answers", "pages"):
        if rows := [row for cases in cases_by_file.values() for row in getattr(cases, kind)]:
            lab.bring_in(kind, rows)
    for name, cases in cases_by_file.items():
        for seed, lines in cases.seeds.items():
            lab.add_to_seed(seed, *lines)
        try:
            lab.prepared[name] = cases.prepare and cases.prepare(lab)
        except Exception:
            lab.failures[name] = traceback.format_exc()
    lab.built = lab.citeaudit("build")
    return lab
