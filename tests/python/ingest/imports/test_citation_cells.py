"""The `citations` cell is read rightly or refused, and --column maps another tool's headers."""

import io
import json

import openpyxl
import pytest

from citeaudit.core.errors import UserError
from citeaudit.ingest.imports import url_lists
from citeaudit.ingest.imports.answers import COLUMNS, answer_rows
from citeaudit.ingest.imports.tables import Record, read_records

A, B, SPACED = "https://a.example/about", "https://b.example/", "https://a.example/Annual Report.pdf"


def listed(cell):
    return url_lists.urls(Record("f.csv", 2, {}), "citations", cell)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (f"Amazon.com {A}", [A]),
        (f"Amazon.com {A}\nBooking.com: {B}", [A, B]),
        (f"a.example {A}|Node.js {B}", [A, B]),
        (f"Report.pdf {A}", [A]),
        (f"Source:Acme {A}", [A]),
        (f"{A} (Amazon.com)", [A]),
        (f"{A} Amazon.com", [A]),
        (f"{A} About us", [A]),
        (f"{A}?id=7 - About us", [f"{A}?id=7"]),
        (f"3) Top 10. Things {A}", [A]),
        (f"www.c.example\n{A}", ["https://www.c.example", A]),
        (f"Search {A}?tag[]=1", [f"{A}?tag[]=1"]),
        (f"{SPACED}|{B}", [SPACED, B]),
        (f"{SPACED}, {B}", [SPACED, B]),
        (f"{SPACED} {B}", [SPACED, B]),
        (f"1. The report {SPACED}", [SPACED]),
        (
            "https://a.example/My Files/Q3 2026 (final).xlsx?v=2",
            ["https://a.example/My Files/Q3 2026 (final).xlsx?v=2"],
        ),
        (f"<{SPACED}> [Report]({SPACED})", [SPACED, SPACED]),
        (f'[Acme | Home]({A} "Title") [https://acme.example]({B})', [A, B]),
        (f'<a href="{A}">acme.com</a>', [A]),
        (f'=HYPERLINK("{A}","acme.com")', [A]),
        (f'=hyperlink("{A}"; "The ""best"" | https://acme.example")', [A]),
        (f'=HYPERLINK("{SPACED}")\n=HYPERLINK("{B}",C2)', [SPACED, B]),
        (json.dumps([SPACED, f"Amazon.com {A}", f"{A} - About", "c.example"]), [SPACED, A, A, "https://c.example"]),
        ("a.example b.example/x", ["https://a.example", "https://b.example/x"]),
        (f"c.example/x {B}", ["https://c.example/x", B]),
        (f"c.example||{B}", ["https://c.example", None, B]),
        (f"1. c.example\n2. {B}", ["https://c.example", B]),
    ],
)
def test_a_cell_gives_its_urls_and_no_others(cell, expected):
    assert [entry.url for entry in listed(cell)] == expected


def test_a_link_keeps_its_number():
    assert [(entry.number, entry.url) for entry in listed(f"[3]({A})\n[[5]]({B})")] == [(3, A), (5, B)]


@pytest.mark.parametrize(
    "cell",
    [
        f"acme.com {A}",
        f"Amazon.com, {A}",
        f"Amazon.com\n{A}",
        f"Amazon.com | {A}",
        f"Amazon.com {A} {B}",
        f"Report.pdf|{B}",
        "https://a.example/Annual Report",
        "https://a.example/search?q=two words",
        f"{A} - Report.pdf",
        "https://a.example/Annual - Report.pdf",
        '=HYPERLINK(C2,"acme.com")',
        '=HYPERLINK("https://a.example/"&C2,"acme.com")',
        json.dumps([f"{A} {B}"]),
    ],
)
def test_a_cell_with_two_readings_is_refused(cell):
    with pytest.raises(UserError, match=r"f\.csv, row 2: `citations` "):
        listed(cell)


def read(tmp_path, content, *choices):
    (path := tmp_path / "answers").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(answer_rows(read_records(path, COLUMNS.choosing(choices))))


def sheet(text, link=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["engine", "question", "answer", "note", "citations"])
    book.active.append(["e", "Q?", "An answer.[1]", None, text])
    book.active["E2"].hyperlink = link
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "link"),
    [(f'=HYPERLINK("{A}","acme.com")', None), ("Acme | About", A), ("https://a.example/ab…", A), (A, A)],
)
def test_a_workbooks_link_gives_its_target(tmp_path, text, link):
    assert read(tmp_path, sheet(text, link))[0]["sources"] == [{"url": A, "marker": 1}]


@pytest.mark.parametrize(("text", "link"), [('=HYPERLINK(D2,"acme.com")', None), (B, A)])
def test_a_workbooks_unclear_link_is_refused(tmp_path, text, link):
    with pytest.raises(UserError, match="row 2: `citations`"):
        read(tmp_path, sheet(text, link))


OTHER_TOOLS = (
    "Model,Prompt,Answer,Response text\ne,Q?,yes,It rose.\n",
    json.dumps({"Model": "e", "Prompt": "Q?", "Answer": "yes", "Response text": "It rose."}),
)


@pytest.mark.parametrize("content", OTHER_TOOLS)
def test_column_maps_a_header_and_the_error_mentions_it(tmp_path, content):
    [plain] = read(tmp_path, "engine,question,answer\ne,Q?,It rose.\n")
    [mapped] = read(tmp_path, content, "engine=Model", "question=prompt", "answer=Response text")
    assert mapped["answer_id"] == plain["answer_id"]
    for choices, message in (
        (["engine=Model"], '--column question="That header"'),
        (["engine=Modle"], "no column `Modle`, which --column names. It has Model, Prompt"),
        (["reply=Model"], "FIELD is one of engine"),
        (["engine=Model", "question=Model"], "given twice"),
    ):
        with pytest.raises(UserError, match=message):
            read(tmp_path, content, *choices)
