"""The local judge's default model, on a seeded and balanced sample of each labelled data set."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from citeaudit.core.database import Row
from tests.harness.lab import Lab
from tests.validation import labelled_pairs
from tests.validation.findings import Finding, auc, share
from tests.validation.labelled_pairs import Pair

_OF_EACH_LABEL = 40
_LABELS = ("SUPPORTED", "UNSUPPORTED")
_TARGET_SETS = ("wice", "wikicite", "factcheck", "spectrum")
# As measured, less the last digit, which the processor can change. The aim is 0.86.
_FLOOR = 0.865

_JUDGED = """
    select pairs.question, pairs.support_score, verdicts.label, verdicts.score, verdicts.combined_score
    from pairs left join verdicts using (pair_id)
"""


def validate(lab: Lab, shared: Path) -> Iterator[Finding]:
    sample = draw(labelled_pairs.read_pairs(shared))
    labelled_pairs.bring_in(lab, sample)
    lab.configure(judges=[{"provider": "local"}])
    # The one command that may leave loopback, to download its model.
    Lab(lab.root, lab.environment | {"PYTHONPATH": ""}).citeaudit("judge")
    lab.set_data_tests(on=False)
    lab.citeaudit("build")
    yield from measure(lab, sample)


def draw(pairs: list[Pair]) -> list[Pair]:
    groups: dict[tuple[str, str], list[Pair]] = {}
    for pair in sorted(pairs, key=lambda pair: random.Random(pair.url).random()):
        if not pair.planted and pair.label in _LABELS:
            groups.setdefault((pair.data_set, pair.label), []).append(pair)
    return [pair for key in sorted(groups) for pair in groups[key][:_OF_EACH_LABEL]]


def measure(lab: Lab, sample: list[Pair]) -> Iterator[Finding]:
    rows = {row["question"]: row for row in lab.rows(_JUDGED)}
    groups: dict[str, dict[str, list[Row]]] = {}
    for pair in sample:
        groups.setdefault(pair.data_set, {}).setdefault(pair.label, []).append(rows[pair.question])
    judged = sum(row["label"] is not None for row in rows.values())
    yield Finding("pairs with a verdict", share(judged, len(sample)))
    for score in ("support_score", "score", "combined_score"):
        # A pair that could not be scored stays in, and ranks lowest.
        areas = {
            name: auc(*([row[score] or 0 for row in of[label]] for label in _LABELS)) for name, of in groups.items()
        }
        finding = _by_set(f"{score}: AUC", areas, ".3f")
        if score == "combined_score":
            finding = Finding(finding.what, finding.figure, f"at least {_FLOOR}", _mean(areas) >= _FLOOR)
        yield finding
    # `min_entailment_score` was chosen on wice and factcheck, and the other sets are held out.
    for label in _LABELS:
        shares = {name: fmean(row["label"] == "SUPPORTED" for row in of[label]) for name, of in groups.items()}
        yield _by_set(f"{label}: the judge says SUPPORTED", shares, ".1%")


def _mean(values: dict[str, float]) -> float:
    return fmean(values[name] for name in _TARGET_SETS)


def _by_set(what: str, values: dict[str, float], form: str) -> Finding:
    each = ", ".join(f"{name} {value:{form}}" for name, value in values.items())
    return Finding(what, f"{_mean(values):{form}} ({each})")
