"""Binding, figures, classes and sites. All the cases share one study, and so one build."""

import csv
import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

from tests.harness.lab import article
from tests.python.report_checks import checked_report

CASES = Path(__file__).with_name("cases")
HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"


def cases(*names):
    return [
        json.loads(line)
        for name in names
        for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    ]


BINDING, FIGURES, PAGES = cases("binding"), cases("figures"), cases("pages")
SITES = [
    ("Acme", "https://shop.acme.co.nz/a", True, False),
    ("GitHub", "https://acme.github.io/a", False, False),
    ("GitHub", "https://docs.github.com/a", True, False),
    ("Weights & Biases", "https://wandb.ai/a", True, False),
    ("Monday.com", "https://monday.com/a", True, False),
    ("Acme, Inc.", "https://WWW.ACME.com/a", True, False),
    ("Acme", "https://acme.com.evil.example/a", False, False),
    ("Acme", "https://www.crunchbase.com/organization/acme", False, True),
    ("Acme", "https://notcrunchbase.com/a", False, False),
]


def generated_answers():
    """Seeded answers whose pairs are known, and seeded noise."""
    draw = random.Random(4)
    subjects = ["Norvale Inc. staff", "Dr. Ito", "The U.S. office", "eBay", "J. R. Hale", "**The firm**", "Zoë’s café"]
    for number in range(150):
        text, pairs = "", set()
        for place in range(draw.randint(1, 8)):
            wording = f"{draw.choice(subjects)} reported ${draw.randint(1, 99)}.5 million under code k{place}x"
            markers = draw.sample([1, 2, 3, 9], draw.randint(0, 3))
            style = draw.choice(["[{0}]", " [{0}]", " ([site.example](https://s.example/{0}))"])
            cited = "".join(style.format(marker) for marker in markers)
            text += draw.choice([f"{wording}{cited}.", f"{wording}.{cited}"]) + draw.choice([" ", "\n", "\n\n", "\n- "])
            pairs |= {(f"k{place}x", f"https://s.example/{m}") for m in markers if m != 9 or "site" in style}
        yield f"known {number}", text, pairs
    atoms = [
        *"[]().!?`|#*-•。1A\n \t",
        "[1]",
        "[2](",
        "https://s.example/1",
        "<think>",
        "</think>",
        "```",
        "Sources:",
        "word ",
        "😀",
        "Inc.",
    ]
    for number in range(300):
        yield f"noise {number}", "x" + "".join(draw.choices(atoms, k=draw.randint(1, 120))) + "x", None


GENERATED = list(generated_answers())
CORRECTIONS = [
    ({"kept": "OK", "mistake": "checked"},),
    ({"kept": "OK", "restored": "OK"}, "--snapshot", "2026-09-02"),
    ({"kept": "OK"}, "--snapshot", "2026-09-02", "--replace"),
    ({"kept": "OK", "restored": "OK"},),
]


def import_draft(lab, statuses, *flags):
    shared = {"engine": "draft", "answer": "A.", "citations": ["https://draft.example/"], "asked_at": "2026-09-01"}
    rows = [shared | {"question": question, "status": status} for question, status in statuses.items()]
    return " ".join(lab.citeaudit("import", "answers", lab.write("draft.jsonl", rows), *flags).stderr.split())


@pytest.fixture(scope="module")
def study(new_lab):
    lab = new_lab()
    answers = [
        {
            "engine": "binding",
            "question": c["id"],
            "answer": c["answer"],
            "citations": c["citations"],
            **c.get("fields", {}),
        }
        for c in BINDING
    ]
    pages = [{"url": f"https://figures.example/{c['id']}", "status": 200, "body": article(c["page"])} for c in FIGURES]
    answers += [
        {"engine": "figures", "question": c["id"], "answer": f"{c['claim']}[1]", "citations": [page["url"]]}
        for c, page in zip(FIGURES, pages, strict=True)
    ]
    for case in PAGES:
        url = f"https://pages.example/deep/{case['id']}"
        body = case.get("body") or article(case.get("html", ""), case.get("title", "A page"))
        pages.append({"url": url, "status": case.get("status", 200), "body": body, "final_url": case.get("final_url")})
        answers.append(
            {
                "engine": "pages",
                "question": case["id"],
                "answer": "The company raised $40 million.[1]",
                "citations": [url],
            }
        )
    answers += [
        {"engine": "sites", "question": url, "answer": "A.", "entity": entity, "citations": [url]}
        for entity, url, *_ in SITES
    ]
    pages.append({"url": "https://row.example/", "status": 200, "body": "250 " * 2000})
    dump = " ".join(map(str, range(9999))) + ".[1]"
    answers.append({"engine": "binding", "question": "dump", "answer": dump, "citations": ["https://a.example/1"]})
    sources = [f"https://s.example/{number}" for number in (1, 2, 3)]
    answers += [
        {"engine": "generated", "question": name, "answer": text, "citations": sources} for name, text, _ in GENERATED
    ]
    claim = f"=HYPERLINK(1) \x1b[31m [bold] {HOSTILE} raised $40 million.[1][2]"
    urls = [f"https://hostile.example/{HOSTILE}", "javascript:alert(3)"]
    answers.append(
        {
            "engine": f"=1+1 {HOSTILE}",
            "question": HOSTILE,
            "answer": claim,
            "citations": urls,
            "template_id": f"$x$ {HOSTILE}",
        }
    )
    pages.append({"url": urls[0], "status": 200, "body": article(f"{HOSTILE.replace('<', '&lt;')} $40 million")})
    lab.bring_in("answers", answers)
    lab.bring_in("pages", pages)
    lab.corrections = [import_draft(lab, *step) for step in CORRECTIONS]
    for day in ("2026-09-03", "2026-09-20"):
        lab.bring_in("pages", [{"url": "https://draft.example/", "status": 403, "body": "No.", "fetched_at": day}])
    lab.add_to_seed(
        "page_overrides", "https://draft.example/,dead,Ann,Seen,2026-09-02", "https://no.example,live,Ann,Seen,"
    )
    lab.add_to_seed("company_aliases", "Acme,https://medium.com/@acme,")
    lab.built = lab.citeaudit("build")
    lab.citeaudit("report")
    return lab


@pytest.mark.parametrize("case", BINDING, ids=lambda case: case["id"])
def test_binding(study, case):
    pairs = study.rows("select claim, url, cited_by from pairs where engine = 'binding' and question = ?", case["id"])
    assert len(pairs) == len(case["pairs"]), pairs
    for expected in case["pairs"]:
        assert any(
            pair["url"] == expected["url"]
            and expected["claim_has"] in pair["claim"]
            and expected["claim_lacks"] not in pair["claim"]
            and pair["cited_by"] == expected.get("cited_by", pair["cited_by"])
            for pair in pairs
        ), (expected, pairs)


def test_what_cannot_be_bound_is_counted(study):
    counts = (
        "select phantom_markers, unbound_references, dropped_sentences, has_zero_marker from answers where question = ?"
    )
    assert study.tuples(counts, "phantom") == [(1, 1, 0, False)]
    assert study.tuples(counts, "short") == study.tuples(counts, "dump") == [(0, 1, 1, False)]
    assert study.tuples(counts, "sources-line") == [(0, 2, 0, False)]
    assert study.tuples(counts, "zero-marker") == [(1, 1, 0, True)]
    assert "cite [0]" in study.built.stderr
    listed = "select url, is_cited_inline from citations where question = 'listed-only' order by url"
    assert study.tuples(listed) == [("https://a.example/1", False), ("https://b.example/2", False)]


def test_splitting_finds_exactly_the_pairs_that_were_written(study):
    found = {}
    for question, claim, url in study.tuples("select question, claim, url from pairs where question like 'known%'"):
        [code] = re.findall(r"k\dx", claim)
        found.setdefault(question, set()).add((code, url))
    assert found == {name: pairs for name, _, pairs in GENERATED if pairs}


def test_splitting_loses_no_text_and_invents_no_pair(study):
    lost = """
        with parts as (
            select answer_id, start_index, sentence as part from intermediate.int_sentences
            union all select answer_id, start_index, line from intermediate.int_answer_lines
            where kind not in ('heading', 'table_row', 'list_item', 'text')
        )
        select question, string_agg(part, '' order by start_index) is not distinct from answer,
            bool_and(part = substring(answer, start_index + 1, length(part)))
        from answers left join parts using (answer_id) where engine = 'generated' group by question, answer
    """
    assert sorted(study.tuples(lost)) == sorted((name, True, True) for name, _, _ in GENERATED)
    noise = study.tuples(
        "select answer, url from pairs join answers using (answer_id, question) where question like 'noise%'"
    )
    assert len(noise) > 50
    for answer, url in noise:
        assert url in answer or re.search(rf"\[[\s\d-]*{url[-1]}|\[\d+\s*-\s*\d", answer), (answer, url)


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: case["id"])
def test_figures(study, case):
    [pair] = study.rows("from pairs where engine = 'figures' and question = ?", case["id"])
    expected = {name: value for name, value in case.items() if name not in ("id", "claim", "page")}
    assert {name: pair[name] for name in expected} == expected
    assert pair["has_figure"] is (case["is_passing"] is not None)
    if pair["is_passing"]:
        assert pair["passage"][pair["passage_figure_offset"] :].startswith(pair["page_figure"])


def test_a_long_row_of_numbers_is_not_one_token(study):
    assert study.value("select max(length(token)) from intermediate.int_figures where token like '250 250%'") < 25


@pytest.mark.parametrize("case", PAGES, ids=lambda case: case["id"])
def test_classes(study, case):
    [page] = study.rows("select pages.*, outcome from pairs join pages using (page_id) where question = ?", case["id"])
    assert {name: page[name] for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize(("entity", "url", "is_own_site", "is_directory"), SITES)
def test_sites(study, entity, url, is_own_site, is_directory):
    assert study.tuples("select is_own_site, is_directory from citations where question = ?", url) == [
        (is_own_site, is_directory)
    ]


def test_an_import_can_be_corrected(study):
    first, without_flag, replacing, _ = study.corrections
    assert "1 answer will be in no rate, because `status` is CHECKED" in first
    assert "Kept 1 other answer" in without_flag
    assert "Left 1 answer under another snapshot" in without_flag
    assert "Withdrew 2 answers" in replacing
    standing = study.tuples("select question, snapshot::varchar from answers where engine = 'draft' order by 1")
    assert standing == [("kept", "2026-09-02"), ("restored", "2026-09-01")]


def test_a_dated_override_is_for_the_imported_page_that_serves_its_snapshot(study):
    sql = "select round_date::varchar, page_class from pages where url = 'https://draft.example/' order by 1"
    assert study.tuples(sql) == [("2026-09-03", "dead"), ("2026-09-20", "gated")]


def test_seed_rows_that_do_not_mean_what_they_say_draw_a_warning(study):
    assert "overrides_match_pages" in study.built.stderr
    assert "hosts_have_no_path" in study.built.stderr


def test_a_url_that_is_not_fetched_is_in_no_denominator(study):
    assert study.tuples("select distinct page_class, is_passing, outcome from pairs where engine = 'binding'") == [
        (None, None, None)
    ]
    headline, unscored = (study.numbers()[f"{metric}.latest.binding.all"] for metric in ("pair_pass", "pair_unscored"))
    assert (headline["n"], headline["rate"], headline["ci_low"]) == (0, None, None)
    assert unscored["k"] == unscored["n"] > 20


def test_the_bounds_are_the_outcomes(study):
    outcomes = dict(study.tuples("select outcome, count(*) from pairs where engine = 'pages' group by 1"))
    lowest, highest = (study.numbers()[f"bound_{end}.latest.pages.all"]["k"] for end in ("lowest", "highest"))
    assert (lowest, highest) == (outcomes["found"], outcomes["found"] + outcomes["unverifiable"])


def test_word_overlap_orders_claims_with_no_figure(study):
    overlap = dict(study.tuples("select question, word_overlap from pairs where question like 'words-%'"))
    assert overlap["words-all"] == 1 > overlap["words-some"] > overlap["words-inside-others"] == 0


def test_hostile_text_stays_text_in_the_terminal_and_the_report(study, visit):
    assert "\x1b" not in study.built.stdout
    assert HOSTILE in checked_report(study)
    page = visit(study.root / "output/report.html", "#pairs?search=hyperlink")
    assert page.inner_text("#list").count(HOSTILE) >= 5
    assert page.locator("img, a[href^='javascript']").count() == 0
    assert "javascript:alert(3)" in page.inner_text("#list")
    assert page.problems == []


def test_hostile_text_stays_text_in_spreadsheets_and_a_vendor_gets_only_its_rows(study):
    engine = f"=1+1 {HOSTILE}"
    for file_format in ("csv", "xlsx", "parquet"):
        study.citeaudit(
            "export",
            "marts",
            "vendor.xlsx" if file_format == "xlsx" else f"vendor-{file_format}",
            "--format",
            file_format,
            "--engine",
            engine,
        )
    with (study.root / "vendor-csv/pairs.csv").open(encoding="utf-8-sig") as file:
        assert [(row["engine"], row["claim"][:3]) for row in csv.DictReader(file)] == [(f"'{engine}", "'=H")] * 2
    workbook = openpyxl.load_workbook(study.root / "vendor.xlsx")
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row if str(cell.value).startswith("=")]
    assert {cell.data_type for cell in cells} == {"s"}
    parquet = str(study.root / "vendor-parquet/pairs.parquet")
    assert study.tuples("select distinct engine from read_parquet(?)", parquet) == [(engine,)]
    assert not list(study.root.glob("vendor-*/page_texts*"))
    study.citeaudit("export", "--page-texts")
    assert "Since 1987" in (study.root / "output/export/page_texts.csv").read_text()
