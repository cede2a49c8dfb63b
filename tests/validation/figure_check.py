"""The figure check on WiCE: Wikipedia sentences, their cited pages, and its annotators' labels."""

from collections.abc import Iterator
from pathlib import Path

from tests.harness.lab import Lab
from tests.validation.findings import Finding, at_least, labelled, share

_LABELS = {"supported": "SUPPORTED", "partially_supported": "PARTIAL", "not_supported": "UNSUPPORTED"}
_RUNGS = {"any figure": "", "not a year": "_not_year", "all figures": "_all_figures", "rounded": "_rounded"}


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
    for rung, suffix in _RUNGS.items():
        sql = f"""
            select label, count_if(is_passing{suffix})::integer, count(is_passing{suffix})
            from pairs join verdicts using (pair_id) group by label order by label
        """
        for label, k, n in lab.tuples(sql):
            what = f"{rung}: {label} claims that pass"
            yield at_least(what, k, n, 0.95) if (suffix, label) == ("", "SUPPORTED") else Finding(what, share(k, n))
        chance = numbers[f"chance_pass{suffix}.latest.all.all"]
        # The 18% was measured with one draw for each of about 200 claims, so it is itself good to about 5.5 points.
        target = ("about 18%", abs(chance["rate"] - 0.18) <= 0.055) if not suffix else ("", True)
        yield Finding(f"{rung}: passes by chance", share(chance["k"], chance["n"]), *target)
    sql = """
        with scored as (from pairs join verdicts using (pair_id) where word_overlap is not null)
        select avg((sign(good.word_overlap - bad.word_overlap) + 1) / 2) from scored as good, scored as bad
        where good.label = 'SUPPORTED' and bad.label = 'UNSUPPORTED'
    """
    yield Finding("word overlap, supported against unsupported claims with no figure", f"AUC {lab.value(sql):.2f}")
