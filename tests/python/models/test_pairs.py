"""Whole answers with their pages, from every file in cases/pairs.

A case has an `id`; an `answer`; `pages`, the HTML that [1], [2] and so on lead to; and `expect`, some columns of each
row of `pairs`, in the order of the pages and then of the claims' text. `fields` adds columns to the imported answer.
`details` lists the kind, text, status and page_text of each detail, and `claims` the finding and elsewhere_url
of each claim.
"""

import pytest

from tests.harness.lab import article
from tests.python.scoring import Cases, read_cases

CASES = read_cases("pairs/*")


def pages_of(case):
    return [
        {"url": f"https://pairs.example/{case['id']}/{number:02}", "status": 200, "body": article(html)}
        for number, html in enumerate(case["pages"], 1)
    ]


def answer_of(case):
    urls = [page["url"] for page in pages_of(case)]
    return {"engine": "pairs", "question": case["id"], "answer": case["answer"], "citations": urls} | case.get(
        "fields", {}
    )


SCORING = Cases(answers=[answer_of(case) for case in CASES], pages=[page for case in CASES for page in pages_of(case)])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_pairs(scored, case):
    pairs = scored.rows("from pairs where engine = 'pairs' and question = ? order by url, claim", case["id"])
    assert len(pairs) == len(case["expect"]), pairs
    for pair, expected in zip(pairs, case["expect"], strict=True):
        assert {name: pair[name] for name in expected} == expected


@pytest.mark.parametrize("case", [case for case in CASES if "details" in case], ids=lambda case: case["id"])
def test_details(scored, case):
    sql = """
        select kind, text, status, page_text from details join pairs using (pair_id)
        where engine = 'pairs' and question = ? order by url, detail_number
    """
    assert [list(row) for row in scored.tuples(sql, case["id"])] == case["details"]


@pytest.mark.parametrize("case", [case for case in CASES if "claims" in case], ids=lambda case: case["id"])
def test_claims(scored, case):
    sql = """
        select finding, elsewhere_url from claims join answers using (answer_id)
        where answers.engine = 'pairs' and question = ? order by sentence_number
    """
    assert [list(row) for row in scored.tuples(sql, case["id"])] == case["claims"]
