"""What is read from each kind of body."""

import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest

from citeaudit.ingest.web.content import read_content

STORY = "Orrin raised $40 million in May, and will hire in Oslo. " * 6


def read(body, content_type="text/html", max_bytes=10**6):
    return read_content(body if isinstance(body, bytes) else body.encode(), content_type, max_bytes, 1)


def linked_data(**thing):
    return f'<script type="application/ld+json">{json.dumps({"@graph": [{"@type": "NewsArticle", **thing}]})}</script>'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<sup>$</sup>24<sup>.99</sup>/mo", "$ 24.99 /mo"),
        ("$24<sup>99</sup>", "$24.99"),
        ("<b>£</b><b>1,024.</b> <sup><i>50</i></sup>", "£1,024.50"),
        ("24<sup>,99</sup> €", "24.99 €"),
        ("1.024<sup>€99</sup>", "1.024,99€"),
        ("$5<sup>25</sup> or $7<sup>50</sup>", "$5.25 or $7.50"),
        ("10<sup>12</sup> cells", "10 12 cells"),
        ("in 2019.<sup>12</sup> $5 more", "in 2019. 12 $5 more"),
        ("$24.50<sup>12</sup>", "$24.50 12"),
        ("$24<sup><a href='#n'>12</a></sup>", "$24 12"),
        ("$24<a href='#n'><sup>12</sup></a>", "$24 12"),
        ("$24<sup>1</sup>", "$24 1"),
        ("Year<select><optgroup><option>2012</option></optgroup></select>Go", "Year\nGo"),
        ("<div hidden style='display:none'>$90 a year</div>", "$90 a year"),
    ],
)
def test_visible_text(html, text):
    assert read(f"<p>{html}</p>")["visible_text"] == text


def test_raised_digits_in_a_sentence_may_be_a_footnote_but_not_on_a_price_tag():
    sentence = read("<p>The survey found that the median household pays $240<sup>12</sup> for it each year.</p>")
    assert "$240.12 for" in sentence["visible_text"] and "$240 12 for" in sentence["spaced_lines"]
    assert "24 " not in (read("<p><sup>$</sup>24<sup>99</sup></p>")["spaced_lines"] or "")


def test_a_title_and_a_summary_add_no_length_and_an_article_does():
    head = "<title>Orrin raises $40M</title>"
    shell = read(head + linked_data(description=STORY) + "<div id=app></div>")
    assert (shell["visible_text"], shell["own_characters"]) == ("", 0)
    assert shell["spaced_lines"] == f"Orrin raises $40M\n{STORY.strip()}"
    article = read(head + linked_data(articleBody=f"<p>{STORY}</p>"))
    assert (article["visible_text"], article["own_characters"]) == (STORY.strip(), len(STORY.strip()))
    assert read(linked_data(articleBody=STORY * 2) + f"<p>{STORY}<p>{STORY}")["visible_text"].count("Orrin") == 12


def test_own_text_leaves_out_the_furniture_but_not_a_form_around_the_page():
    furniture = "<nav><a href=/>Home</a></nav><form>Search</form><div role=dialog>Cookies</div><footer>Legal</footer>"
    row = read(f"<script></script>{furniture}<form><main><h1>Our <b>plans</b></h1><p>From $5.</p></main></form>")
    assert (row["own_opening"], row["first_heading"], row["script_count"]) == ("Our plans From $5.", "Our plans", 1)
    assert "Legal" in row["visible_text"]


@pytest.mark.parametrize(
    ("html", "is_not_free"),
    [
        (linked_data(isAccessibleForFree=False), True),
        (linked_data(hasPart={"isAccessibleForFree": "False"}), True),
        ('<meta property="article:content_tier" content="locked">', True),
        ('<meta property="article:content_tier" content="free">', False),
        (linked_data(isAccessibleForFree=True), False),
        ('<script type="application/ld+json">{"isAccessibleForFree": fal</script>', False),
        (f'<script type="application/ld+json">{"[{" * 5000}</script>', False),
    ],
    ids=range(7),
)
def test_a_page_declares_itself_not_free(html, is_not_free):
    assert read(html)["is_declared_not_free"] is is_not_free


def test_dates_are_the_first_that_are_real():
    tag = '<meta property="article:modified_time" content="2025-03-04T23:00:00-08:00">'
    row = read(linked_data(datePublished="2024-02-29T10:00Z", dateModified="2025-13-45") + tag)
    assert (row["published_on"], row["modified_on"]) == (date(2024, 2, 29), date(2025, 3, 4))


def test_a_self_closed_script_does_not_swallow_xhtml():
    page = '<html><head><script src="a.js"/><script>x = "<script/>secret"</script></head><body>It costs $5.</body>'
    assert read(page, "application/xhtml+xml")["visible_text"] == "It costs $5."


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><item><title>Up 12%</title><description><![CDATA[<p>To <b>$5</b>.</p>]]></description></item></rss>",
        '<feed xmlns="a:b"><entry><title>Up 12%</title><content>&lt;p>To $5.&lt;/p></content></entry></feed>',
        "<rss><item><title>Up&nbsp;12%</title><description><![CDATA[To $5.]]></description></item>",
    ],
)
def test_a_feed_is_read_by_its_items(feed):
    assert read(f'<?xml version="1.0" encoding="utf-8"?>\n{feed}', "text/xml")["visible_text"] == "Up 12%\nTo $5."


@pytest.mark.parametrize(
    ("body", "content_type", "last_line"),
    [
        ('a,b,c\r\n350,120,"1,200"', "text/csv", "350\t120\t1,200"),
        ("\ufeffa;b\n1,5;2\n350,1;120", "text/csv; charset=utf-8", "350,1\t120"),
        ("firm,2023,2024\nA,1,2\nB,350,120", "text/plain", "B\t350\t120"),
        ("Sales 1,200\nStaff 3,400\nUsers 350,120", "text/plain", "Users 350,120"),
        ("Well, sales rose\nStaff 3,400\nUsers 350,120", "text/plain", "Users 350,120"),
    ],
)
def test_csv_is_read_by_its_cells_and_prose_is_not(body, content_type, last_line):
    assert read(body, content_type)["visible_text"].split("\n")[-1] == last_line


def test_a_workbook_is_read_as_shown_and_as_stored_within_its_limit():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Orrin", 350, 0.12345, 1200.5, date(2024, 5, 1)])
    book.active["C1"].number_format, book.active["D1"].number_format = "0.0%", '"$"#,##0'
    book.save(file)
    row = read(file.getvalue(), "")
    assert (row["media"], row["visible_text"]) == ("xlsx", "Sheet\nOrrin\t350\t12.3%\t$1201\t2024-05-01")
    assert "12.345%\t$1200.5" in row["spaced_lines"]
    assert read(file.getvalue(), "", max_bytes=len(file.getvalue()))["media"] == "other"
    book.active["A400000"] = "far below"
    book.save(file := io.BytesIO())
    assert read(file.getvalue(), "")["is_truncated"]


def zipped(name, text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


def test_a_word_file_is_read_with_its_tables_and_another_zip_is_not():
    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    table = f"<w:tbl><w:tr><w:tc>{paragraph(350)}</w:tc><w:tc>{paragraph(120)}</w:tc></w:tr></w:tbl>"
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{paragraph("Sales")}{table}</w:body></w:document>'
    assert read(zipped("word/document.xml", document), "")["visible_text"] == "Sales\n350\t120"
    assert read(zipped("notes.txt", "Sales"), "")["media"] == "other"
