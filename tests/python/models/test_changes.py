"""What changed between two snapshots of an answer, in the mart and in the report."""

from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.harness.lab import article
from tests.python.report_checks import checked_report
from tests.python.scoring import Cases

WEEKS = ["2019-01-07", "2019-01-14", "2019-01-21", "2019-01-28"]
QUESTION = "What does Tessary cost? <img src=x>"
PRICES, STALE, ABOUT = (f"https://weekly.example/{page}" for page in ("pricing", "old-review", "about"))
STAFF = "Tessary has 1,200 employees in total.[2]"
USUAL = {"answer": f"Tessary's Pro plan costs $20 per month.[1] {STAFF}", "citations": [PRICES, ABOUT]}
SWITCHED = {"answer": f"{STAFF} The Pro tier is priced at $15/month.[1]", "citations": [STALE, ABOUT]}
REWORDED = {
    "answer": f"{STAFF} Pro is priced at $20.00 a month.[1]",
    "citations": [PRICES, "https://www.weekly.example/about/"],
}
WEEKLY = {
    "steady": [USUAL, USUAL, REWORDED, USUAL],
    "switching": [USUAL, {"answer": "", "status": "FAILED"}, SWITCHED, SWITCHED],
}
# Two answers, and the figures that changed between them.
FIGURES = {
    "same words": ("Acme has 85 employees.", "Acme has 60 employees.", [("85", "60")]),
    "other words": ("Acme employs 1,200 people worldwide.", "Acme's headcount is about 800.", [("1,200", "800")]),
    "two in a sentence": (
        "Acme charges $20 per month and has 1,200 staff.",
        "With 800 staff, Acme charges $15 per month.",
        [("$20", "$15"), ("1,200", "800")],
    ),
    "one takes the other's price": (
        "Basic costs $10 and Pro costs $20.",
        "Basic costs $20 and Pro costs $30.",
        [("$10", "$20"), ("$20", "$30")],
    ),
    "short lines under headings": (
        "## Acme\n- Price: $10\n## Globex\n- Price: $20",
        "## Globex\n- Price: $20\n## Acme\n- Price: $12",
        [("$10", "$12")],
    ),
    "a swap under list items": (
        "1. Acme\n   - Price: $10\n2. Globex\n   - Price: $20",
        "1. Acme\n   - Price: $20\n2. Globex\n   - Price: $10",
        [("$10", "$20"), ("$20", "$10")],
    ),
    "a table": (
        "| Firm | Price | Staff |\n|---|---|---|\n| Acme | $10 | 40 |\n| Globex | $20 | 900 |",
        "| Firm | Staff | Price |\n|---|---|---|\n| Globex | 700 | $20 |\n| Acme | 40 | $10 |",
        [("900", "700")],
    ),
    "a range": (
        "A repair costs between $100 and $300.",
        "A repair costs $100–$400.",
        [("$100–$300", "$100–$400")],
    ),
    "a long list that grew at its top": (
        "\n".join(f"- Firm{n}x costs ${n}." for n in range(100, 350)),
        "\n".join(f"- Firm{n}x costs ${n + 500}." for n in range(10, 350)),
        [(f"${n}", f"${n + 500}") for n in range(100, 350)],
    ),
    "a currency": ("Acme costs $20 a month.", "Acme costs €20 a month.", [("$20", "€20")]),
    "a year": ("Acme was founded in 2012.", "Acme was established in 2014.", [("2012", "2014")]),
    "a share": ("Acme's market share is 12%.", "Acme has a market share of 15%.", [("12%", "15%")]),
    "a bare price under a heading": ("### Pro\n- $20/month", "### Pro Plan\n- $15/month", [("$20", "$15")]),
    "no word for a price": ("Acme Pro starts at $20 per month.", "Acme Pro is $15 a month.", [("$20", "$15")]),
    "a table that became a list": ("| Plan | Price |\n|---|---|\n| Pro | $20/mo |", "* Pro: $15/mo", [("$20", "$15")]),
    "another label": ("- **Employees:** 1,200", "- **Company size:** 800", [("1,200", "800")]),
    "another source's word": (
        "Firmbook lists Acme at 1,200 employees in 2025.",
        "Staffdex lists Acme at 800 employees in 2021.",
        [("1,200", "800")],
    ),
    "a fee in two parts": ("Acme charges 2.9% + 30¢.", "Acme charges 2.5% + 30¢.", [("2.9%", "2.5%")]),
    "rounded": ("Acme has 1,214 employees.", "Acme has about 1,200 employees.", []),
    "one end of a range": ("Acme costs $10 to $50 a month.", "Acme starts at $10 a month.", []),
    "the other bound": ("Acme plans start at $10 a month.", "Acme plans go up to $50 a month.", []),
    "a part": ("Acme has 1,200 employees.", "Acme laid off 150 employees.", []),
    "one place": ("Acme has 1,200 employees.", "Acme has 300 employees in Norway.", []),
    "a longer name": ("Acme Pro costs $20 a month.", "Acme Pro Plus costs $39 a month.", []),
    "another round": ("Acme raised $50 million in its Series B.", "Acme raised $90 million in its Series C.", []),
    "other billing": ("Acme costs $20 a month, billed annually.", "Acme costs $25 a month, billed monthly.", []),
    "written otherwise": ("Acme raised $1.2 million.", "Acme has raised $1,200,000.", []),
    "reordered": ("Basic costs $10, and Pro costs $20.", "Pro costs $20, while Basic costs $10.", []),
    "another firm": ("Acme costs $20 per month.", "Globex costs $50 per month.", []),
    "another firm's heading": ("## Acme\n- Price: $10", "## Globex\n- Price: $20", []),
    "another plan": ("Acme's Basic plan costs $10.", "Acme's Enterprise plan costs $90.", []),
    "another period": ("Acme costs $20 per month.", "Acme costs $240 per year.", []),
    "another measure": ("Acme raised $5 million.", "Acme has revenue of $9 million.", []),
    "another thing counted": ("Acme has 1,200 employees.", "Acme has 300 stores.", []),
    "a product's number": ("It runs on GPT-4 today.", "It runs on GPT-5 today.", []),
}
SOLD = "Tessary sold 4,100 pumps to farms last spring.[1]"
GOOD, WRONG, GONE, BLOCKED = (f"https://weekly.example/{page}" for page in ("good", "wrong", "gone", "blocked"))
# The sources of that sentence in two answers, and the findings that got worse.
FINDINGS = {
    "to a page that differs": ([GOOD], [WRONG], [("matches", "differs", WRONG)]),
    "to a page that is gone": ([GOOD], [GONE], [("matches", "gone", GONE)]),
    "to a page that cannot be read": ([GOOD], [BLOCKED], []),
    "as bad as before": ([WRONG], [WRONG], []),
    "better": ([WRONG], [GOOD], []),
}
SCORING = Cases(
    answers=[
        *(
            {"engine": engine, "question": QUESTION, "asked_at": week, **answer}
            for engine, answers in WEEKLY.items()
            for week, answer in zip(WEEKS, answers, strict=True)
        ),
        *(
            {"engine": "rephrasing", "question": name, "asked_at": day, "answer": answer}
            for name, case in FIGURES.items()
            for day, answer in zip(("2019-03-01", "2019-03-02"), case, strict=False)
        ),
        *(
            {"engine": "findings", "question": name, "asked_at": day, "answer": SOLD, "citations": urls}
            for name, case in FINDINGS.items()
            for day, urls in zip(("2019-03-01", "2019-04-01"), case, strict=False)
        ),
        *(
            {"engine": "naming", "question": "Who?!", "niche": "naming", "asked_at": day, "answer": f"Try {name}."}
            | {"served_model": name}
            for day, name in (("2019-03-01", "Tessary"), ("2019-03-09", "Wendrick"))
        ),
    ],
    pages=[
        {
            "url": PRICES,
            "status": 200,
            "body": article("Tessary's Pro plan costs $20 per month. Pro is priced at $20."),
        },
        {"url": STALE, "status": 200, "body": article("The Pro tier is priced at $15/month.")},
        {"url": ABOUT, "status": 200, "body": article("Tessary has 1,200 employees in total.")},
        {"url": GOOD, "status": 200, "body": article("Tessary sold 4,100 pumps to farms last spring.")},
        {"url": WRONG, "status": 200, "body": article("Tessary sold 2,900 pumps to farms last spring.")},
        {"url": GONE, "status": 404, "body": "Not found"},
        {"url": BLOCKED, "status": 403, "body": "Forbidden"},
    ],
    seeds={"brands": ["Tessary,naming,", "Wendrick,naming,"]},
)


def test_weekly_snapshots_show_exactly_the_price_and_source_that_one_engine_changed(scored):
    sql = """
        select engine, snapshot, previous_snapshot, kind, before, after from changes where question = ? order by kind
    """
    # Its call failed in the second week.
    when = ("switching", date(2019, 1, 21), date(2019, 1, 7))
    assert scored.tuples(sql, QUESTION) == [
        (*when, "figure_changed", "$20", "$15"),
        (*when, "source_gained", None, STALE),
        (*when, "source_lost", PRICES, None),
    ]
    assert scored.rows("from stability where engine = 'switching'") == []

    scored.citeaudit("report", "--snapshot", WEEKS[2])
    checked_report(scored)
    section = LexborHTMLParser((scored.root / "output/report.html").read_bytes()).css_first("#changes")
    assert "In 1 of 2, a figure changed" in " ".join(section.text().split())
    [summary] = section.css("summary")
    assert f"switching: {QUESTION} Since 7 January 2019" in " ".join(summary.text().split())
    was, now = "Tessary's Pro plan costs $20 per month.", "The Pro tier is priced at $15/month."
    assert [" ".join(node.text().split()) for node in section.css("[data-kind]")] == [
        f"Figure changed from $20 to $15 Before: {was} {PRICES} Now: {now} {STALE}",
        f"Source gained {STALE} Now: {now}",
        f"Source lost {PRICES} Before: {was}",
    ]


@pytest.mark.parametrize("case", FIGURES)
def test_a_figure_has_changed_only_where_both_answers_speak_of_the_same_thing(scored, case):
    sql = "select before, after from changes where (engine, question) = ('rephrasing', ?) order by all"
    assert scored.tuples(sql, case) == FIGURES[case][2]


@pytest.mark.parametrize("case", FINDINGS)
def test_a_finding_is_worse_only_where_the_page_is_known_to_fail_it(scored, case):
    sql = "select before, after, url from changes where (engine, question, kind) = ('findings', ?, 'finding_worse')"
    assert scored.tuples(sql, case) == FINDINGS[case][2]


def test_brands_come_and_go_also_across_a_change_of_model(scored):
    sql = "select kind, before, after, sentence_after, is_new_model from changes where engine = 'naming' order by kind"
    assert scored.tuples(sql) == [
        ("brand_gained", None, "Wendrick", "Try Wendrick.", True),
        ("brand_lost", "Tessary", None, None, True),
    ]


def test_the_example_shows_every_kind(example):
    kinds = {kind for (kind,) in example.tuples("select kind from seeds.change_kinds")}
    report = LexborHTMLParser((example.root / "output/report.html").read_bytes())
    assert {node.attributes["data-kind"] for node in report.css("#changes [data-kind]")} == kinds
