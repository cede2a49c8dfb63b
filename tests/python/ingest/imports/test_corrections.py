"""Correcting an import, and overriding the class of an imported page."""

from tests.python.scoring import Cases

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


def import_and_correct(lab):
    messages = [import_draft(lab, *step) for step in CORRECTIONS]
    for day in ("2026-09-03", "2026-09-20"):
        lab.bring_in("pages", [{"url": "https://draft.example/", "status": 403, "body": "No.", "fetched_at": day}])
    return messages


SCORING = Cases(
    seeds={
        "page_overrides": ["https://draft.example/,dead,Ann,Seen,2026-09-02", "https://no.example,live,Ann,Seen,"],
        "company_aliases": ["Acme,https://medium.com/@acme,"],
    },
    prepare=import_and_correct,
)


def test_an_import_can_be_corrected(scored):
    first, without_flag, replacing, _ = scored.prepared
    assert "1 answer will be in no rate, because `status` is CHECKED" in first
    assert "Kept 1 other answer" in without_flag
    assert "Left 1 answer under another snapshot" in without_flag
    assert "Withdrew 2 answers" in replacing
    standing = scored.tuples("select question, snapshot::varchar from answers where engine = 'draft' order by 1")
    assert standing == [("kept", "2026-09-02"), ("restored", "2026-09-01")]


def test_a_dated_override_is_for_the_imported_page_that_serves_its_snapshot(scored):
    sql = "select round_date::varchar, page_class from pages where url = 'https://draft.example/' order by 1"
    assert scored.tuples(sql) == [("2026-09-03", "dead"), ("2026-09-20", "gated")]


def test_seed_rows_that_do_not_mean_what_they_say_draw_a_warning(scored):
    assert "overrides_match_pages" in scored.built.stderr
    assert "hosts_have_no_path" in scored.built.stderr
