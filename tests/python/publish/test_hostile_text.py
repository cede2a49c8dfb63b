"""Text from engines and pages stays text in the terminal, the report and spreadsheets."""

import csv

import openpyxl

from tests.harness.lab import article
from tests.python.report_checks import checked_report
from tests.python.scoring import Cases

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"
URLS = [f"https://hostile.example/{HOSTILE}", "javascript:alert(3)"]
SCORING = Cases(
    answers=[
        {
            "engine": f"=1+1 {HOSTILE}",
            "question": HOSTILE,
            "answer": f"=HYPERLINK(1) \x1b[31m [bold] {HOSTILE} raised $40 million.[1][2]",
            "citations": URLS,
            "template_id": f"$x$ {HOSTILE}",
        },
        {
            "engine": "another vendor",
            "question": "Q?",
            "answer": "The company raised $40 million.[1]",
            "citations": URLS[:1],
        },
    ],
    pages=[{"url": URLS[0], "status": 200, "body": article(f"{HOSTILE.replace('<', '&lt;')} $40 million")}],
)


def test_hostile_text_stays_text_in_the_terminal_and_the_report(scored, visit):
    assert "\x1b" not in scored.built.stdout
    scored.citeaudit("report")
    assert HOSTILE in checked_report(scored)
    page = visit(scored.root / "output/report.html", "#pairs?search=hyperlink")
    assert page.inner_text("#list").count(HOSTILE) >= 5
    assert page.locator("img, a[href^='javascript']").count() == 0
    assert "javascript:alert(3)" in page.inner_text("#list")
    assert page.problems == []


def test_hostile_text_stays_text_in_spreadsheets_and_a_vendor_gets_only_its_rows(scored):
    engine = f"=1+1 {HOSTILE}"
    for file_format in ("csv", "xlsx", "parquet"):
        scored.citeaudit(
            "export",
            "marts",
            "vendor.xlsx" if file_format == "xlsx" else f"vendor-{file_format}",
            "--format",
            file_format,
            "--engine",
            engine,
        )
    with (scored.root / "vendor-csv/pairs.csv").open(encoding="utf-8-sig") as file:
        assert [(row["engine"], row["claim"][:3]) for row in csv.DictReader(file)] == [(f"'{engine}", "'=H")] * 2
    workbook = openpyxl.load_workbook(scored.root / "vendor.xlsx")
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row if str(cell.value).startswith("=")]
    assert {cell.data_type for cell in cells} == {"s"}
    parquet = str(scored.root / "vendor-parquet/pairs.parquet")
    assert scored.tuples("select distinct engine from read_parquet(?)", parquet) == [(engine,)]
    assert not list(scored.root.glob("vendor-*/page_texts*"))
