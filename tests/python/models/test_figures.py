"""Whether a claim's figures are on its page."""

import pytest

from tests.harness.lab import article
from tests.python.scoring import Cases, read_cases

FIGURES = read_cases("figures")
URLS = {case["id"]: f"https://figures.example/{case['id']}" for case in FIGURES}
TOKENS = [
    ("$1.2 billion", "money", "USD", 1.2e9, True),
    ("12,5 %", "percent", None, 12.5, True),
    ("2012", "year", None, 2012, True),
    ("42", "number", None, 42, False),
    ("twelve percent", "percent", None, 12, False),
    ("$20 CAD", "money", "CAD", 20, True),
    # These rest on the rows that this file adds to the seeds, and on nothing else.
    ("100 zł", "money", "PLN", 100, True),
    ("zł 70", "money", "PLN", 70, True),
    ("3 Myriads", "number", None, 30_000, True),
]
SCORING = Cases(
    answers=[
        {"engine": "figures", "question": c["id"], "answer": f"{c['claim']}[1]", "citations": [URLS[c["id"]]]}
        for c in FIGURES
    ],
    pages=[
        *({"url": URLS[c["id"]], "status": 200, "body": article(c["page"])} for c in FIGURES),
        {"url": "https://row.example/", "status": 200, "body": "250 " * 2000},
        {"url": "https://tokens.example/", "status": 200, "body": "<p>" + ";<p>".join(row[0] for row in TOKENS) + ";"},
    ],
    seeds={"currencies": ["zł,PLN,"], "scales": ["myriad,4,"]},
)


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: case["id"])
def test_figures(scored, case):
    [pair] = scored.rows("from pairs where engine = 'figures' and question = ?", case["id"])
    expected = {name: value for name, value in case.items() if name not in ("id", "claim", "page")}
    assert {name: pair[name] for name in expected} == expected
    assert pair["has_figure"] is (case["is_passing"] is not None)
    if pair["is_passing"]:
        assert pair["passage"][pair["passage_figure_offset"] :].startswith(pair["page_figure"])


@pytest.mark.parametrize("row", TOKENS, ids=lambda row: row[0])
def test_a_figure_is_a_whole_value_with_a_kind(scored, row):
    sql = "select distinct figure, kind, currency, value, is_figure from intermediate.int_figures where figure = ?"
    assert scored.tuples(sql, row[0]) == [row]


def test_a_long_row_of_numbers_is_not_one_token(scored):
    assert scored.value("select max(length(token)) from intermediate.int_figures where token like '250 250%'") < 25


def test_word_overlap_orders_claims_with_no_figure(scored):
    overlap = dict(scored.tuples("select question, word_overlap from pairs where question like 'words-%'"))
    assert overlap["words-all"] == 1 > overlap["words-some"] > overlap["words-inside-others"] == 0


def test_the_text_of_pages_is_exported_on_request(scored):
    scored.citeaudit("export", "--page-texts")
    assert "Since 1987" in (scored.root / "output/export/page_texts.csv").read_text()


def test_the_token_pattern_stays_short_enough_to_be_fast(scored):
    """Past some 20,000 characters DuckDB's fast matcher has no room, and users need some for rows of their own."""
    [compiled] = (scored.root / "target/compiled").rglob("int_plain_sentences.sql")
    assert 5_000 < max(map(len, compiled.read_text(encoding="utf-8").splitlines())) < 18_000
