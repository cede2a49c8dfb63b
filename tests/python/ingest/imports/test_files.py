"""Imports, as people, Windows and spreadsheets save them."""

import csv
import io
import json
from datetime import date, datetime

import openpyxl
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from citeaudit.core.errors import UserError
from citeaudit.core.settings import Fetch
from citeaudit.ingest.imports import tables
from citeaudit.ingest.imports.answers import COLUMNS, answer_rows
from citeaudit.ingest.imports.warc import read_warc

URLS = ["https://a.example/1?x=1,2", "https://b.example/2"]
ROW = {
    "engine": "e",
    "question": "Qué?",
    "answer": 'Zoë said "yes"; twice.[1]\nIt cost €5.',
    "citations": URLS,
    "asked_at": "2026-12-25",
    "run": 2,
}


def table(row=ROW, separator=",", header=None, citations=f"{URLS[0]}|{URLS[1]}"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        [header or row, (row | {"citations": citations}).values()]
    )
    return text.getvalue()


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["My answers"],
        [],
        list(ROW),
        list((ROW | {"citations": "\n".join(URLS), "asked_at": date(2026, 12, 25), "run": 2.0}).values()),
    ):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(tmp_path, content, **options):
    (path := tmp_path / "answers.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(answer_rows(tables.read_records(path, COLUMNS), **options))


FORMS = {
    "array": json.dumps([ROW], indent=2),
    "wrapped": json.dumps({"answers": [ROW]}),
    "xlsx": workbook(),
    "fenced": f"```csv\n{table()}```\n",
    "exponent": table(ROW | {"run": "2E+00"}),
    **{f"separator {separator!r}": table(separator=separator) for separator in ",;\t|"},
    **{encoding: table().encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    **{f"line end {end!r}": table().replace("\n", end) for end in ("\r\n", "\r")},
    "title and blanks": f"sep=;\nMy answers;;\n\n{table(separator=';')};;;;;\n\n",
    "header": table(header=[" Engine", "QUESTION ", "Answer", "Citations", "Asked At", "Run"]),
    **{
        f"citations {form!r}": table(citations=form)
        for form in (
            json.dumps(URLS),
            str(URLS),
            str(URLS).replace(", ", "\n "),
            *(separator.join(URLS) for separator in (" ", ", ", ";")),
            *(
                layout.format(*URLS)
                for layout in (
                    "[1] {}\n[2] {}",
                    "[1]{} [2]{}",
                    "- {}\n- {}",
                    "1. {} (a story)\n\n2. Staff - {}",
                    "<{}> <{}>",
                    "[A story]({}), [Staff]({})",
                    "[{}, {}]",
                    '["A story: {}", "{}"]',
                )
            ),
        )
    },
    **{
        f"date {day}": table(ROW | {"asked_at": day})
        for day in (
            "25/12/2026",
            "12/25/26",
            "25.12.2026",
            "Dec 25, 2026",
            "46381",
            "1798156800",
            "2026-12-24T19:00-05:00",
            "2026-12-25 02:00 GMT+2",
            "Fri 25/12/2026",
            "19:00 EST 12/24/2026",
        )
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_answer(tmp_path, form):
    [expected], [found] = read(tmp_path, json.dumps(ROW)), read(tmp_path, FORMS[form])
    assert (found["answer_id"], found["answer"], found["snapshot"]) == (
        expected["answer_id"],
        ROW["answer"],
        date(2026, 12, 25),
    )
    assert found["sources"] == [{"url": URLS[0], "marker": 1}, {"url": URLS[1], "marker": 2}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table(ROW | {"asked_at": "01/02/2026"}), "row 2: `asked_at`.*day first or month first.*--date-order"),
        (table(ROW | {"asked_at": "Wed 02/09/2026"}), "row 2: `asked_at`.*day first or month first"),
        (table(ROW | {"asked_at": "26-09-02"}), "row 2: `asked_at`.*day first or year first"),
        (table(ROW | {"asked_at": "March 2026"}), "row 2: `asked_at`.*not a date"),
        (table(ROW | {"asked_at": "2026-13-01"}), "row 2: `asked_at`.*not a date"),
        (table(ROW | {"answer": ""}), "row 2: `answer` is missing"),
        (table(ROW | {"run": "two"}), "row 2: `run`"),
        (table(ROW | {"question": "#REF!"}), "row 2: `question` holds the spreadsheet error"),
        (table(ROW | {"engine": "all"}), "row 2: `engine` is `all`"),
        (table(citations="see the site"), "row 2: `citations` holds 'see'"),
        (table(header=["engine", "question", "answer", "citation", "asked_at", "run"]), "unknown column `citation`"),
        ("engine,question,answer\ne,Q?,It rose, then fell\n", "row 2: there are more cells"),
        ('engine,question,answer\ne,Q?,"Open\ne,R?,A\n', "row 2: a quotation mark"),
        ("engine,answer\ne,A\n", "no column `question`"),
        (json.dumps(ROW) + '\n\n{"engine": \n', "row 3: not valid JSON"),
        (json.dumps(ROW | {"answer": "x" * 1_000_001}), "row 1: `answer` is over the limit"),
        ("", "is empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=f"answers.txt.*{message}"):
        read(tmp_path, content)


def test_a_comma_after_a_slash_separates_urls(tmp_path):
    [row] = read(tmp_path, table(citations="https://a.example/,https://b.example/"))
    assert [source["url"] for source in row["sources"]] == ["https://a.example/", "https://b.example/"]


def test_a_cell_that_links_gives_its_target_and_keeps_its_line_breaks(tmp_path):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["engine", "question", "answer", "citations"])
    book.active.append(["e", "Q?", "One._x000D_\nTwo.", "b.example"])
    book.active["D2"].hyperlink = URLS[1]
    book.save(file)
    [row] = read(tmp_path, file.getvalue())
    assert (row["answer"], row["sources"]) == ("One.\nTwo.", [{"url": URLS[1], "marker": 1}])


def test_another_row_or_a_flag_settles_an_ambiguous_date(tmp_path):
    rows = [json.dumps(ROW | {"asked_at": day}) for day in ("01/02/2026", "25/02/2026")]
    assert read(tmp_path, "\n".join(rows))[0]["asked_at"] == datetime.fromisoformat("2026-02-01")
    assert read(tmp_path, rows[0], order="mdy")[0]["snapshot"] == date(2026, 1, 2)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(UserError, match="over the limit of 250 MB"):
        tables.read_records(tmp_path / "big.csv", COLUMNS)


def test_nothing_is_half_imported_and_twice_adds_nothing(lab):
    page = {"url": URLS[0], "status": 200, "body": "x"}
    for kind, rows in (
        ("answers", [ROW, {"engine": "e"}]),
        ("pages", [page, page | {"body": None, "file": "none.html"}]),
    ):
        assert "row 2" in lab.citeaudit("import", kind, lab.write("bad.jsonl", rows), expect=2).stderr
    for added in (1, 0):
        assert f"Imported {added} answer" in lab.citeaudit("import", "answers", lab.write("good.jsonl", [ROW])).stderr
    assert lab.tuples("select is_imported, (select count(*) from raw.fetches) from raw.answers") == [(True, 0)]


def test_another_crawlers_warc_gives_a_redirected_url_its_page(tmp_path):
    with (path := tmp_path / "crawl.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for url, status, headers in ((URLS[0], "301 Moved", [("Location", URLS[1])]), (URLS[1], "200 OK", [])):
            http = StatusAndHeaders(status, headers, "HTTP/1.1")
            writer.write_record(writer.create_warc_record(url, "response", io.BytesIO(b"text" * 99), http_headers=http))
    assert [(page.url, page.final_url, page.http_status) for page, *_ in read_warc(path, Fetch())] == [
        (url, URLS[1], 200) for url in URLS[::-1]
    ]
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(UserError, match="cut short"):
        list(read_warc(path, Fetch()))
