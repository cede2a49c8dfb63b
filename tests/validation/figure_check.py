"""The figure check on WiCE: Wikipedia sentences, their cited pages, and its annotators' labels."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.harness.lab import Lab
from tests.validation.findings import Finding, at_least, at_most, labelled, share

_LABELS = {"supported": "SUPPORTED", "partially_supported": "PARTIAL", "not_supported": "UNSUPPORTED"}


class Rung(NamedTuple):
    """A rung's suffix in the marts, and the k and n that it was measured to pass."""

    suffix: str
    supported: tuple[int, int]
    unsupported: tuple[int, int]
    chance: tuple[int, int]


_RUNGS = {
    "any figure": Rung("", supported=(62, 62), unsupported=(12, 21), chance=(228, 990)),
    "not a year": Rung("_not_year", supported=(10, 10), unsupported=(2, 6), chance=(6, 170)),
    "all figures": Rung("_all_figures", supported=(60, 62), unsupported=(9, 21), chance=(173, 990)),
    "rounded": Rung("_rounded", supported=(62, 62), unsupported=(13, 21), chance=(231, 990)),
    "in context": Rung("_in_context", supported=(61, 62), unsupported=(11, 21), chance=(10, 990)),
}
_OVERLAP_AUC = 0.85


def validate(lab: Lab, shared: Path) -> Iterator[Finding]:
    rows = {f"https://wice.example/{number}": row for number, row in enumerate(labelled(shared, "wice_claims"))}
    lab.bring_in(
        "answers",
        (
            {
                "engine": "wice",
                "question": url,
                "answer": row["claim"],
                "claims": [{"text": row["claim"], "urls": [url]}],
            }
            for url, row in rows.items()
        ),
    )
    lab.bring_in(
        "pages",
        (
            {"url": url, "status": 200, "content_type": "text/plain", "body": "\n".join(row["evidence"])}
            for url, row in rows.items()
        ),
    )
    lab.bring_in(
        "labels",
        (
            {"claim": row["claim"], "url": url, "label": _LABELS[row["label"]], "labeller": "WiCE"}
            for url, row in rows.items()
        ),
    )
    lab.citeaudit("build")
    numbers = lab.numbers()
    for name, rung in _RUNGS.items():
        sql = f"""
            select label, count_if(is_passing{rung.suffix})::integer, count(is_passing{rung.suffix})
            from pairs join verdicts using (pair_id) group by label
        """
        passes = {label: (k, n) for label, k, n in lab.tuples(sql)}
        # A partly supported claim's figure may or may not be the supported part, so neither way is better.
        yield Finding(f"{name}: PARTIAL claims that pass", share(*passes["PARTIAL"]))
        yield at_least(f"{name}: SUPPORTED claims that pass", *passes["SUPPORTED"], rung.supported)
        yield at_most(f"{name}: UNSUPPORTED claims that pass", *passes["UNSUPPORTED"], rung.unsupported)
        chance = numbers[f"chance_pass{rung.suffix}.latest.all.all"]
        yield at_most(f"{name}: passes by chance", chance["k"], chance["n"], rung.chance)
    sql = """
        with scored as (from pairs join verdicts using (pair_id) where word_overlap is not null)
        select avg((sign(good.word_overlap - bad.word_overlap) + 1) / 2) from scored as good, scored as bad
        where good.label = 'SUPPORTED' and bad.label = 'UNSUPPORTED'
    """
    auc = round(lab.value(sql), 2)
    yield Finding(
        "word overlap, supported against unsupported claims with no figure",
        f"AUC {auc:.2f}",
        f"at least {_OVERLAP_AUC}",
        auc >= _OVERLAP_AUC,
    )
