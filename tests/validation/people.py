"""Imported verdicts and labels, against figures that their data sets publish and against ppi-python."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from tests.harness.lab import Lab
from tests.validation.findings import Finding, exactly, labelled, share

_LABELS = {
    "Supported": "SUPPORTED",
    "Partially supported": "PARTIAL",
    "Not supported": "UNSUPPORTED",
    "Source unavailable": "UNAVAILABLE",
}
_JUDGE = "gemini-2.5-flash"
# Both sides' labels are given, so any other figure is a miscount.
_AGREEMENT = {
    "judge:apertus-70b": "49 of 88, kappa 0.25",
    "judge:claude-sonnet-4-5": "55 of 110, kappa 0.27",
    "judge:claude-sonnet-5": "63 of 108, kappa 0.41",
    "judge:gemini-2.5-flash": "73 of 110, kappa 0.50",
    "judge:qwen-sealion": "48 of 88, kappa 0.19",
}


def validate_wikicite(lab: Lab, shared: Path) -> Iterator[Finding]:
    pairs = {row["id"]: row for row in labelled(shared, "wikicite_pairs")}
    verdicts = [row for row in labelled(shared, "wikicite_judge_verdicts") if row["predicted_verdict"] != "ERROR"]

    def label(pair_id: str, said: str, labeller: str) -> dict[str, Any]:
        pair = pairs[pair_id]
        return {"claim": pair["claim_text"], "url": pair["source_url"], "label": _LABELS[said], "labeller": labeller}

    lab.bring_in(
        "answers",
        (
            {"engine": "wikicite", "question": name, "answer": row["claim_text"]}
            | {"claims": [{"text": row["claim_text"], "urls": [row["source_url"]]}]}
            for name, row in pairs.items()
        ),
    )
    lab.bring_in(
        "verdicts",
        (label(v["entry_id"], v["predicted_verdict"], v["provider"]) for v in verdicts if v["entry_id"] in pairs),
    )
    # People's labels come in two halves: with only the first, the judge has unlabelled pairs to be corrected on.
    # Only a sample corrects, so the halves are taken in the sample's order.
    lab.citeaudit("build")
    in_order = lab.tuples("select question from pairs order by sample_order")
    people = [label(name, pairs[name]["ground_truth"], "Wikicite") for (name,) in in_order]
    lab.bring_in("labels", people[: len(people) // 2])
    lab.citeaudit("build")
    yield from _against_ppi_python(lab)
    lab.bring_in("labels", people[len(people) // 2 :])
    lab.citeaudit("build")
    sql = "select rater, k, n, kappa from label_agreement where reference = 'people'"
    found = {rater: f"{k} of {n}, kappa {kappa:.2f}" for rater, k, n, kappa in lab.tuples(sql)}
    for rater in sorted({*found, *_AGREEMENT}):
        yield exactly(f"{rater} agrees with people", found.get(rater), _AGREEMENT.get(rater))


def _against_ppi_python(lab: Lab) -> Iterator[Finding]:
    from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

    sql = """
        select (judge.label = 'SUPPORTED')::double, (people.label = 'SUPPORTED')::double
        from verdicts as judge left join verdicts as people on judge.pair_id = people.pair_id and not people.is_model
        where judge.labeller = ? and judge.label != 'UNAVAILABLE' and people.label is distinct from 'UNAVAILABLE'
    """
    # Both judged every pair. A judge that left a fifth of them out is no sample, and is not corrected.
    for judge in (_JUDGE, "claude-sonnet-4-5"):
        rows = np.array(lab.tuples(sql, judge), dtype=float)
        is_labelled = ~np.isnan(rows[:, 1])
        data = (rows[is_labelled, 1], rows[is_labelled, 0], rows[~is_labelled, 0])
        theirs = [float(np.ravel(x)[0]) for x in (ppi_mean_pointestimate(*data), *ppi_mean_ci(*data, alpha=0.05))]
        entry = lab.numbers()[f"support_corrected.latest.all.judge:{judge}"]
        ours = [entry["value"], entry["ci_low"], entry["ci_high"]]
        shown = ["{:.4f} ({:.4f} to {:.4f})".format(*values) for values in (ours, theirs)]
        yield Finding(
            f"{judge}, corrected by half the labels",
            shown[0],
            f"ppi-python: {shown[1]}",
            bool(np.allclose(ours, theirs, atol=1e-4)),
        )


def validate_spectrum(lab: Lab, shared: Path) -> Iterator[Finding]:
    """The data set's rules: skip sentences that need no citation or have no label; a source's markers merge by OR."""
    answers, labels = [], dict[tuple[str, str], bool]()
    for number, row in enumerate(labelled(shared, "spectrum_answers")):
        # Its unit is the excerpt, and two excerpts can share a URL, so each gets an address of its own.
        urls = {
            n: f"https://spectrum.example/{number}/{i}"
            for i, s in enumerate(row["sources"])
            for n in s["citation_numbers"]
        }
        urls = defaultdict(lambda: f"https://spectrum.example/unlisted/{len(labels)}", urls)
        claims = []
        for index, sentence in enumerate(row["Sent"]):
            markers = row["Citation Dict"][str(index)]["citation_numbers"]
            claims.append({"text": sentence, "urls": [urls[marker] for marker in markers]})
            if row["Sentences Need Citation"][index] and row["is_covered"][index]["coverage"] != -1:
                for marker, is_precise in zip(markers, row["precise_citations"][index]["annotations"], strict=False):
                    key = (sentence, urls[marker])
                    labels[key] = labels.get(key, False) or bool(is_precise)
        question = f"{row['dataset']} {row['row']}: {row['Question']}"
        answers.append({"engine": row["op"], "question": question, "answer": row["Output (cited)"], "claims": claims})
    lab.bring_in("answers", answers)
    # 1 means that the source supports some of the sentence.
    lab.bring_in(
        "labels",
        (
            {"claim": claim, "url": url, "label": "PARTIAL" if is_precise else "UNSUPPORTED", "labeller": "MTurk"}
            for (claim, url), is_precise in labels.items()
        ),
    )
    lab.citeaudit("build")
    for engine, measured, published in (("Gemini", (178, 216), "178 of 216"), ("Post Hoc", (720, 875), "721 of 877")):
        ours = lab.numbers()[f"support_like_fact.latest.{engine}.people"]
        found = ours["k"], ours["n"]
        yield Finding(
            f"{engine}: citation precision",
            share(*found),
            f"exactly {share(*measured)}; published as {published}",
            found == measured,
        )
