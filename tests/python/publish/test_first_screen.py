"""What the report opens with, and how it holds for many engines with long names."""

import re
from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from citeaudit.publish import charts
from citeaudit.workflows import publishing
from tests.python.publish.eight_engines import CASES, DAYS, ENGINES
from tests.python.report_checks import checked_report

SCORING = CASES
# What A4 leaves inside its margins, in CSS pixels.
PAPER = 672


@pytest.fixture(scope="module")
def eight(scored):
    publishing.report(scored.study, date.fromisoformat(DAYS[-1]))
    checked_report(scored)
    return scored.root / "output/report.html"


def texts(path, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(path.read_text(encoding="utf-8")).css(selector)]


def test_a_phone_opens_on_what_was_measured_and_the_engines_in_order(example, visit):
    page = visit(example.root / "output/report.html", width=360)
    assert "AI engines" in page.inner_text("h1")
    assert page.locator("#engines tbody th").all_inner_texts() == ["compass", "lantern", "lantern-pro", "All engines"]
    table = page.locator("#engines table").bounding_box()
    assert table["y"] + table["height"] < 640


def test_the_findings_add_up_and_the_examples_are_amounts_of_each_engine(example):
    report = example.root / "output/report.html"
    counted = example.tuples(
        "select finding, count(*) from pairs where snapshot = '2026-09-04' and finding is not null group by 1"
    )
    shown = zip(texts(report, "#findings .tag"), texts(report, "#findings [data-field=k]"), strict=True)
    assert {finding.lower(): int(k) for finding, k in shown} == dict(counted)
    assert sorted(texts(report, "#examples .note:first-child bdi")) == ["compass", "lantern", "lantern-pro"]
    assert not [line for line in texts(report, "#examples strong") if re.match(r"It says \d{4},", line)]


def test_engines_go_by_rate_and_a_year_is_the_last_example(eight):
    assert texts(eight, "#engines tbody th") == [*ENGINES[::-1], "All engines"]
    assert texts(eight, "#examples strong") == [
        "It says $85 million, the page says $40 million.",
        "It says 2009, the page says 2012.",
    ]


def test_a_higher_engine_has_a_positive_difference_whatever_its_name(eight):
    cells = texts(eight, "#comparisons td:last-child")
    assert len(cells) == 28
    assert texts(eight, "#comparisons caption")[0] == "zephyr"
    assert cells[6].startswith("Higher: +87.5 (")
    for cell in cells:
        difference, low, high = (float(figure.replace("−", "-")) for figure in re.findall(r"[+−][\d.]+", cell))
        assert low < difference < high
        assert cell.startswith("Higher") == (low > 0)


def test_pages_that_were_all_read_bring_no_word_of_walls_and_no_empty_section(eight):
    text = " ".join(texts(eight, "header, .front, #examples, #history, #strictness"))
    assert not re.findall(r"\bbot\b|wall|not be read|not scored|cite nothing|no citation", text)
    assert texts(eight, "#outcomes, #templates") == []


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("print", PAPER)])
def test_long_names_push_no_figure_off_the_page(eight, visit, media, width):
    page = visit(eight, width=width)
    page.emulate_media(media=media)
    assert page.locator("#comparisons table").first.is_visible() == (media == "print")
    page.evaluate("document.querySelector('#comparisons details').open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    outside = """nodes => nodes.filter(node => node.getBoundingClientRect().right
        > node.closest('.scroll, svg').getBoundingClientRect().right + 1).map(node => node.textContent)"""
    assert page.locator(".scroll [data-key], .chart text").evaluate_all(outside) == []


def test_each_line_has_its_own_style_and_its_whole_name():
    points = [(1, {"rate": 0.2}), (2, {"rate": 0.4})]
    names = [*ENGINES, "_draft"]
    svg = charts.lines("Rates", [(name, points) for name in names])
    written = "".join(node.text() for node in LexborHTMLParser(svg).css("text")).replace(" ", "")
    assert [name for name in names if name.replace(" ", "") not in written] == []
    assert len(set(re.findall(r'<path d="[^"]*"\s+style="(fill: none;[^"]*stroke-width: 1.5[^"]*)"', svg))) == len(
        names
    )
