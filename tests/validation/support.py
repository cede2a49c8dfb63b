"""The evidence check on five sets that people labelled, and on supported claims that a script falsified."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from citeaudit.core.database import Row
from tests.harness.lab import Lab
from tests.validation import labelled_pairs
from tests.validation.findings import Finding, at_least, auc
from tests.validation.labelled_pairs import Pair

# By data set, and then by label or by what was falsified.
Groups = dict[str, dict[str, list[Row]]]

_TARGET_SETS = ("wice", "wikicite", "factcheck", "spectrum")
_ON_PAGE = "changed number, where the page has the original"
_FLAGS = ("differs", "missing")
# The pairs, the findings that are counted among them, and the mean share as it was measured.
_SHARES = (
    ("SUPPORTED", _FLAGS, "at most", 0.087),
    ("UNSUPPORTED", _FLAGS, "at least", 0.507),
    ("SUPPORTED", ("differs",), "at most", 0.010),
    ("SUPPORTED", ("matches",), "at least", 0.617),
    ("UNSUPPORTED", ("matches",), "at most", 0.125),
    ("changed number", ("matches",), "at most", 0.009),
    ("changed number", ("differs",), "at least", 0.525),
    (_ON_PAGE, ("differs",), "at least", 0.678),
    ("changed number", _FLAGS, "at least", 0.864),
    ("changed quotation", ("matches",), "at most", 0),
    ("changed quotation", ("differs",), "at least", 0.294),
    ("changed quotation", _FLAGS, "at least", 0.463),
    ("changed name", ("matches",), "at most", 0.015),
    ("changed name", _FLAGS, "at least", 0.628),
)
# Many pages lack the original number or have it only in their own date, where `differs` would be wrong.
_MISSED_AIMS = {"changed number: differs": 0.60}


def validate(lab: Lab, shared: Path) -> Iterator[Finding]:
    pairs = labelled_pairs.read_pairs(shared)
    labelled_pairs.bring_in(lab, pairs)
    lab.citeaudit("build")
    yield from measure(lab, pairs)


def measure(lab: Lab, pairs: list[Pair]) -> Iterator[Finding]:
    rows = {row["question"]: row for row in lab.rows("from pairs")}
    groups: Groups = {}
    for pair in pairs:
        if row := rows.get(pair.question):
            kind = f"changed {pair.planted}" if pair.planted else pair.label
            groups.setdefault(pair.data_set, {}).setdefault(kind, []).append(row)
            if pair.planted == "number" and pair.is_original_on_page:
                groups[pair.data_set].setdefault(_ON_PAGE, []).append(row)
    for kind in dict.fromkeys(kind for kind, *_ in _SHARES):
        yield Finding(f"{kind}: pairs", ", ".join(f"{name} {len(of.get(kind, ()))}" for name, of in groups.items()))
    areas = {
        name: auc(*([row["support_score"] or 0 for row in of[label]] for label in ("SUPPORTED", "UNSUPPORTED")))
        for name, of in groups.items()
    }
    yield _by_set("support_score: AUC", areas, "at least", 0.842, ".3f")
    for kind, findings, side, bound in _SHARES:
        shares = {
            name: mean(row["finding"] in findings for row in of[kind]) for name, of in groups.items() if kind in of
        }
        yield _by_set(f"{kind}: {' or '.join(findings)}", shares, side, bound, ".1%")
    marked = [pair for pair in pairs if pair.marked and pair.label == "SUPPORTED" and not pair.planted]
    held = sum(_holds_marked(rows[pair.question]["evidence"] or "", pair) for pair in marked)
    yield at_least("WiCE: evidence with a sentence that its annotators marked", held, len(marked), (113, 115))


def _by_set(what: str, values: dict[str, float], side: str, bound: float, form: str) -> Finding:
    overall = round(mean(value for name, value in values.items() if name in _TARGET_SETS), 3)
    each = ", ".join(f"{name} {value:{form}}" for name, value in values.items())
    is_met = overall <= bound if side == "at most" else overall >= bound
    missed = f"; the aim of {_MISSED_AIMS[what]:{form}} is not met" if what in _MISSED_AIMS else ""
    return Finding(what, f"{overall:{form}} ({each})", f"{side} {bound:{form}}{missed}", is_met)


def _holds_marked(evidence: str, pair: Pair) -> bool:
    """WiCE cuts its sentences in other places than we do, so 40 characters in common count, or a shorter one whole."""
    for sentence in (" ".join(sentence.split()) for sentence in pair.marked):
        if sentence and any(sentence[start : start + 40] in evidence for start in range(max(len(sentence) - 39, 1))):
            return True
    return False
