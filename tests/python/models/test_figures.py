"""Whether a claim's figures are on its page."""

import pytest

from tests.harness.lab import article
from tests.python.scoring import Cases, read_cases

FIGURES = read_cases("figures")
URLS = {case["id"]: f"https://figures.example/{case['id']}" for case in FIGURES}
SCORING = Cases(
    answers=[
        {"engine": "figures", "question": c["id"], "answer": f"{c['claim']}[1]", "citations": [URLS[c["id"]]]}
        for c in FIGURES
    ],
    pages=[
        *({"url": URLS[c["id"]], "status": 200, "body": article(c["page"])} for c in FIGURES),
        {"url": "https://row.example/", "status": 200, "body": "250 " * 2000},
    ],
)


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: case["id"])
def test_figures(scored, case):
    [pair] = scored.rows("from pairs where engine = 'figures' and question = ?", case["id"])
    expected = {name: value for name, value in case.items() if name not in ("id", "claim", "page")}
    assert {name: pair[name] for name in expected} == expected
    assert pair["has_figure"] is (case["is_passing"] is not None)
    if pair["is_passing"]:
        assert pair["passage"][pair["passage_figure_offset"] :].startswith(pair["page_figure"])


def test_a_long_row_of_numbers_is_not_one_token(scored):
    assert scored.value("select max(length(token)) from intermediate.int_figures where token like '250 250%'") < 25


def test_word_overlap_orders_claims_with_no_figure(scored):
    overlap = dict(scored.tuples("select question, word_overlap from pairs where question like 'words-%'"))
    assert overlap["words-all"] == 1 > overlap["words-some"] > overlap["words-inside-others"] == 0


def test_the_text_of_pages_is_exported_on_request(scored):
    scored.citeaudit("export", "--page-texts")
    assert "Since 1987" in (scored.root / "output/export/page_texts.csv").read_text()
