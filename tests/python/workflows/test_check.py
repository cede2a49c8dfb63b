"""citeaudit check, and the providers' own ways of citing."""

import json

import pytest

from citeaudit.ingest.imports.document import read_document
from tests.harness.lab import Lab, article
from tests.harness.servers import Response, as_json, serving

PAGES = {"/right": Response(article("It raised $40M.")), "/wrong": Response(article("The starter plan costs $59."))}


@pytest.fixture(scope="module")
def site():
    with serving(lambda seen: PAGES.get(seen.path, Response("", 404))) as server:
        yield server


@pytest.mark.slow
def test_a_report_is_checked_from_any_folder_and_can_fail_a_gate(site, tmp_path):
    (tmp_path / "report.md").write_text(
        f"# Report\n\nThe company raised $40 million \x1b[2J[red] in May [1]. The starter plan costs $49 a month [2].\n"
        f"It employs about 300 people ([site]({site.url}/gone)).\n\n## Sources\n1. {site.url}/right\n2."
        f" {site.url}/wrong\n"
    )
    printed = Lab(tmp_path).citeaudit("check", "report.md", "--allow-private", "--fail-under", 0.5, expect=1).stdout
    for expected in (
        f"found        {site.url}/right",
        "says $49, the page says $59",
        f"gone         {site.url}/gone",
        "1 of 3 pairs",
        "[2J[red]",
    ):
        assert expected in printed
    assert "\x1b" not in printed
    assert [path.name for path in tmp_path.iterdir()] == ["report.md"]


@pytest.mark.slow
def test_saved_html_is_checked_as_json(site, tmp_path):
    (tmp_path / "saved.html").write_text(f"""
        <nav><a href="{site.url}/menu">A menu entry that is long enough, since 1999</a></nav>
        <p>The company raised <b>$40</b> million in May.<sup><a href="#n1">1</a></sup> The
        <a href="{site.url}/wrong">starter <i>plan</i></a> costs $49 a month.</p>
        <h2>References</h2><ol><li id="n1"><a href="{site.url}/right">A story of 2020 about the company</a></li></ol>
    """)
    result = json.loads(
        Lab(tmp_path).citeaudit("check", "saved.html", "--allow-private", "--json", "--fail-under", 0.5).stdout
    )
    assert [(pair["claim"], pair["outcome"]) for pair in result["pairs"]] == [
        ("The company raised $40 million in May.", "found"),
        ("The starter plan costs $49 a month.", "not_found"),
    ]
    assert (result["pair_pass"]["rate"], result["is_met"]) == (0.5, True)


def test_markdown_with_some_html_in_it_is_still_markdown(tmp_path):
    (tmp_path / "a.md").write_text(text := "<div>Note</div>\n\nA claim.[1]<br>\n\n[1] https://a.example")
    assert read_document(tmp_path / "a.md") == text


def test_html_keeps_its_powers_spaces_and_table_rows(tmp_path):
    (tmp_path / "a.html").write_text("""
        <p>It has<a href="https://a.example/"> 900 staff </a>on 1,200 m<sup>2</sup> in Oslo<sup>2</sup></p>
        <table><tr><td><p>Staff</p></td><td><p>900<sup>1</sup></p></td></tr></table>
    """)
    assert read_document(tmp_path / "a.html").split("\n\n") == [
        "It has [900 staff](https://a.example/) on 1,200 m² in Oslo [2]",
        "| Staff | 900 [1]",
    ]


@pytest.mark.slow
def test_offset_spans_and_cited_blocks_bind_to_their_sentences(lab):
    first, second = "The firm 😀 was founded in 2012.", "It employs about 1,200 people."
    link = "([a.example](https://a.example/?utm_source=openai))"

    def part(text, url, start, end):
        return {"text": text, "annotations": [{"url": url, "start_index": start, "end_index": end}]}

    def block(text, *urls):
        return {
            "type": "text",
            "text": text,
            "citations": [{"url": url, "cited_text": "From the page, 1999"} for url in urls],
        }

    # The first span counts UTF-16 units, and so has drifted. The second counts from the start of its own part.
    parts = [
        part(f"{first} {link} ", "https://a.example/?utm_source=openai", 33, 33 + len(link) + 1),
        part(second, "https://b.example/", 0, len(second)),
    ]
    blocks = [
        block("As we know, "),
        block(f"{first} {second}", "https://a.example/"),
        block(" That is all that is known of it."),
    ]
    replies = {
        "/responses": {"status": "completed", "output": [{"type": "message", "content": parts}]},
        "/messages": {"content": blocks},
    }
    lab.add_to_seed("extra_questions", "Q?,,,,")
    with serving(lambda seen: as_json(replies[seen.path])) as provider:
        forms = ("responses", "messages")
        lab.configure(
            providers={f: {"format": f, "base_url": provider.url} for f in forms},
            engines=[{"provider": f, "model": f} for f in forms],
        )
        lab.citeaudit("ask", "--yes")
    lab.run("dbt", "build", "--select", "+int_references", "--indirect-selection", "empty")
    sql = (
        "select way, claim, url from intermediate.int_references"
        " join intermediate.int_sentences using (claim_id) order by all"
    )
    assert lab.tuples(sql) == [
        ("cited_block", f"As we know, {first}", "https://a.example/"),
        ("cited_block", second, "https://a.example/"),
        ("offset_span", second, "https://b.example/"),
        ("offset_span", first, "https://a.example/"),
    ]
