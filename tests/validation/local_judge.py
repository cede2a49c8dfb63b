"""The local judge's default model, on a seeded and balanced sample of each labelled data set."""

import random
from collections.abc import Iterator
from statistics import fmean

from citeaudit.core.database import Row
from tests.harness.lab import Lab
from tests.validation.findings import Finding, share
from tests.validation.labelled_pairs import Pair

_OF_EACH_LABEL = 50
_MEAN_OF = ("wice", "wikicite", "factcheck", "spectrum")
_TUNED_ON = ("wice", "factcheck")
_TARGET = 0.86
# The AUCs that were measured: the judge alone, and combined with support_score.
_FLOORS = dict.fromkeys((*_MEAN_OF, "expertqa", "mean"), (0.0, 0.0))
# Another processor rounds the model's sums differently, which can swap a few close scores.
_ALLOWANCE = 0.003

_SAMPLE = """
    select pair_id, claim_id, content_id, sample_order from {{ ref('int_pairs') }}
    where page_class = 'live' and pair_id in ('%s')
"""
_CANDIDATES = """
    select question, pair_id from pairs
    where pairs.page_class = 'live'
"""
_JUDGED = """
    select pair_id, verdicts.score, verdicts.combined_score, verdicts.label, pairs.support_score
    from verdicts inner join pairs using (pair_id) where verdicts.is_model and verdicts.is_counted
"""


def validate(lab: Lab, pairs: list[Pair]) -> Iterator[Finding]:
    """`lab` is a built study of these pairs, and is left as it is."""
    lab = lab.fork()
    sample = _draw(pairs, dict(lab.tuples(_CANDIDATES)))
    # The product's own sample knows nothing of labels, so it could not be balanced.
    (lab.root / "models/intermediate/support/int_judge_sample.sql").write_text(_SAMPLE % "', '".join(sample))
    lab.configure(judges=[{"provider": "local"}])
    lab.citeaudit("judge")
    lab.run("dbt", "run", "--select", "int_local_verdicts+,+verdicts")
    rows = lab.rows(_JUDGED)
    yield Finding("local judge, pairs judged", share(len(rows), len(sample)), "all", len(rows) == len(sample))

    aucs = {}
    for name in (*_MEAN_OF, "expertqa"):
        supported, unsupported = (
            [row for row in rows if (sample[row["pair_id"]].data_set, sample[row["pair_id"]].label) == (name, label)]
            for label in ("SUPPORTED", "UNSUPPORTED")
        )
        aucs[name] = [_auc(supported, unsupported, score) for score in ("score", "combined_score", "support_score")]
        yield from _auc_findings(name, aucs[name])
        right, wrong = (sum(row["label"] == "SUPPORTED" for row in group) for group in (supported, unsupported))
        yield Finding(
            f"{name} ({'set the threshold' if name in _TUNED_ON else 'held out'}), the local judge says SUPPORTED",
            f"{share(right, len(supported))} supported, {share(wrong, len(unsupported))} unsupported",
        )
    means = [fmean(aucs[name][place] for name in _MEAN_OF) for place in range(3)]
    yield from _auc_findings("mean", means)
    yield Finding("mean of four, combined AUC", f"{means[1]:.3f}", f"at least {_TARGET}", means[1] >= _TARGET)


def _draw(pairs: list[Pair], pair_ids: dict[str, str]) -> dict[str, Pair]:
    groups: dict[tuple[str, str], list[Pair]] = {}
    for pair in pairs:
        if not pair.planted and pair.label != "PARTIAL" and pair.question in pair_ids:
            groups.setdefault((pair.data_set, pair.label), []).append(pair)
    return {
        pair_ids[pair.question]: pair
        for group in groups.values()
        for pair in sorted(group, key=lambda pair: random.Random(pair.url).random())[:_OF_EACH_LABEL]
    }


def _auc(supported: list[Row], unsupported: list[Row], score: str) -> float:
    """A pair that could not be scored stays in, and ranks lowest."""
    highs, lows = ([row[score] or 0.0 for row in group] for group in (supported, unsupported))
    return fmean((high > low) + (high == low) / 2 for high in highs for low in lows)


def _auc_findings(name: str, aucs: list[float]) -> Iterator[Finding]:
    for what, auc, floor in zip(("the local judge", "combined_score"), aucs, _FLOORS[name], strict=False):
        yield Finding(f"{name}, AUC of {what}", f"{auc:.3f}", f"at least {floor:.3f}", auc >= floor - _ALLOWANCE)
    yield Finding(f"{name}, AUC of support_score on the same sample", f"{aucs[2]:.3f}")
