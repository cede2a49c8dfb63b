"""A stock through the commands: anchors that fall, checks that go stale, and editions."""

import json
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from citeaudit.building.dbt_runner import Dbt
from citeaudit.core.errors import UserError
from citeaudit.ingest.raw.store import Store
from citeaudit.publish import editions
from citeaudit.stock.ledger import read_ledger
from citeaudit.stock.stock import Stock, record_check
from citeaudit.workflows import stock_desk
from tests.harness.lab import article
from tests.harness.servers import Response, chat_reply, serving
from tests.python.stock.stock_cards import card_text, write_cards

HOSTILE = "<script>alert(1)</script>"
NOTES = f"{HOSTILE} [a](javascript:alert(2)) ![b](https://a.example/b.png)"


@pytest.fixture(scope="module")
def study(new_lab):
    """Three editions: all stands; both anchors fall; and things happen that must not raise them again."""
    lab, page = new_lab(), [article("It raised\n<b>$40 million</b>.")]
    reply = json.dumps({"verdict": "narrows", "reason": HOSTILE, "card": "step", "condition": "x", "attack": HOSTILE})

    def answers(numbers, url="https://a.example/", day="2026-01-01"):
        return (
            {
                "engine": "e",
                "question": f"Q{n}?",
                "answer": "The firm raised $40 million.[1]",
                "citations": [url],
                "asked_at": day,
            }
            for n in numbers
        )

    def check(card, verdict, by):
        lab.citeaudit(
            "stock", "check", card, verdict, "--by", by, "--family", "anthropic", "--method", HOSTILE, "--cost", 0.5
        )

    def respond(seen):
        if seen.method != "GET":
            return chat_reply(reply)
        return Response(page[0]) if page[0] or seen.path != "/source" else Response("Busy", status=503)

    with serving(respond) as server:
        lab.configure(
            providers={"p": {"format": "chat", "base_url": server.url}},
            engines=[],
            reviewers=[{"provider": "p", "model": "gpt-x"}],
        )
        quoted = {"url": f"{server.url}/source", "title": HOSTILE}
        write_cards(lab.root / "stock", NOTES, quoted=quoted)
        lab.bring_in("answers", answers(range(2)))
        lab.bring_in("pages", [{"url": "https://a.example/", "status": 200, "body": page[0]}])
        for arguments in (("quoted", "pass", "bo"), ("step", "fail", "bo"), ("step", "pass", "ann")):
            check(*arguments)
        lab.citeaudit("stock", "attack", "--model", "gpt-x", "--yes")
        lab.citeaudit("stock", "recheck", "--allow-private")
        lab.first = {row["card_id"]: row for row in lab.rows("from stock_cards")}
        lab.run("make", "edition")
        lab.second_today = lab.citeaudit("stock", "edition", expect=2)

        lab.dry_run = lab.citeaudit("stock", "compare", "Is it not?", "--model", "gpt-x", "--dry-run")
        lab.citeaudit("stock", "compare", "Is it so?", "--model", "gpt-x", "--yes")
        lab.early = lab.citeaudit("stock", "unseal", 7, expect=2)
        lab.citeaudit("stock", "prefer", 7, "X", "--by", "olu", "--reason", HOSTILE)
        lab.citeaudit("stock", "unseal", 7)
        lab.citeaudit("stock", "stranger", "--model", "gpt-x", "--yes")

        page[0] = article("It raised $400 million.")
        write_cards(lab.root / "stock", NOTES, quoted=quoted | {"page": "An edit"})
        lab.bring_in("answers", answers(range(2, 20)))
        lab.status = lab.citeaudit("stock", "recheck", "--allow-private")
        lab.citeaudit("stock", "edition", "--off-cycle", "--reason", HOSTILE)
        lab.now = {row["card_id"]: row for row in lab.rows("from stock_cards")}
        later = lab.later = lab.copy(lab.root.with_name("later"))

        page[0] = ""
        later.citeaudit("stock", "new", "anchor", "draft")
        later.with_draft = later.citeaudit("stock", "recheck", "--allow-private", expect=2)
    later.bare_build = later.run("dbt", "build", expect=None)
    (later.root / "stock/draft.md").unlink()
    add_cards_with_a_past(later.root / "stock")
    later.bring_in("answers", answers([20], "https://unread.example/", "2026-01-02"))
    later.citeaudit("stock", "edition", "--off-cycle", "--reason", "With no build before it.")
    later.now = {row["card_id"]: row for row in later.rows("from stock_cards")}
    return lab


def add_cards_with_a_past(folder):
    def write(name, like="quoted", **changes):
        (folder / f"{name}.md").write_text(card_text(like, **({"title": name} | changes)))

    def check(name, verdict):
        facts = {"by": "bo", "model_family": "human", "method": "Read.", "note": None, "cost": None}
        record_check(Stock.read(folder), name, verdict=verdict, **facts)

    for name in ("restored", "mended", "old-name", "withdrawn"):
        write(name)
        check(name, "fail")
    for name in ("restored", "mended"):
        write(name, page="Another")
        check(name, "pass")
    write("restored")
    (folder / "old-name.md").rename(folder / "new-name.md")
    (folder / "withdrawn.md").unlink()
    write("unchecked", links={"supersedes": ["mended"]})
    write("leaning", "step", links={"rests_on": ["unchecked", "mended"]})


def test_at_first_all_stands_but_the_one_sided_tradeoff(study):
    standing = {name: card["standing"] for name, card in study.first.items()}
    assert standing == dict.fromkeys(("quoted", "measured", "step", "ask"), "standing") | {"choice": "incomplete"}


def test_a_met_condition_marks_the_derivation_and_the_question(study):
    assert [study.now[name]["standing"] for name in ("measured", "step", "ask")] == [
        "fallen",
        "undermined",
        "undermined",
    ]
    assert study.now["ask"]["fallen_paths"] == ["measured > step > ask"]
    assert "ask is undermined: measured > step > ask" in study.status.stdout


def test_a_span_that_leaves_its_page_fells_its_anchor(study):
    assert (study.now["quoted"]["standing"], study.now["choice"]["fallen_paths"]) == ("fallen", ["quoted > choice"])


def test_checks_go_stale_and_an_author_cannot_close_a_failure(study):
    assert (study.first["quoted"]["check_status"], study.now["quoted"]["check_status"]) == ("passed", "stale")
    assert (study.now["step"]["check_status"], study.now["step"]["open_findings"]) == ("failed", 1)
    assert study.tuples("select is_independent, is_other_family from stock_checks order by entry_number") == [
        (True, False),
        (True, False),
        (False, False),
    ]
    assert study.tuples("select k, n, open_failures, cost_usd from stock_health where card_type = 'all'") == [
        (1, 2, 1, 1.56)
    ]


def test_a_second_edition_needs_a_reason_and_says_what_changed(study):
    assert "--off-cycle" in study.second_today.stderr
    assert "go together" in study.citeaudit("stock", "edition", "--off-cycle", expect=2).stderr
    first, second = sorted(study.study.editions.iterdir())
    exported = json.loads((second / "stock.json").read_text())
    assert (second.name, exported["off_cycle_reason"]) == (f"{first.name}-off-cycle-02", HOSTILE)
    assert (exported["changes"]["edited"], exported["changes"]["standing"]["ask"]) == (
        ["quoted"],
        ["standing", "undermined"],
    )
    text = (second / "llms-full.txt").read_text()
    for words in ("Falls when: ci_low above 0.5", "ask: from standing to undermined", "A stranger's attack on step"):
        assert words in text
    assert exported["changes"]["new_ledger_lines"][0] == 7


def test_an_edition_builds_first_and_an_unscored_day_raises_no_anchor(study):
    edition = max(study.later.study.editions.iterdir())
    frozen = json.loads((edition / "numbers.json").read_text())
    assert frozen["numbers"]["pair_unscored.2026-01-02.all.all"]["k"] == 1
    assert (frozen["latest_snapshot"], study.later.now["measured"]["standing"]) == ("2026-01-01", "fallen")
    assert all("20 of 20" in LexborHTMLParser((edition / n).read_text()).text() for n in ("index.html", "report.html"))


def test_a_build_is_stale_after_any_change_to_what_it_read(study, tmp_path, monkeypatch):
    builds = []
    monkeypatch.setattr(Dbt, "build", lambda self: builds.append(1))
    changes = (
        lambda lab: None,
        lambda lab: lab.add_to_seed("directories", "a.example,,"),
        lambda lab: (lab.root / "macros/mine.sql").write_text("{# mine #}"),
        lambda lab: lab.study.numbers_file.write_text("{}"),
        lambda lab: (lab.root / "stock/ask.md").unlink(),
    )
    for number, change in enumerate(changes):
        change(lab := study.copy(tmp_path / str(number)))
        Dbt(Store(lab.study)).build_if_stale()
        assert len(builds) == number


def test_a_draft_card_stops_the_build_but_not_collection(study):
    warning, *_, error = study.later.with_draft.stderr.splitlines()
    assert "Collection goes on" in warning
    assert error.startswith("Error: stock/draft.md")
    assert study.later.value("select count(*) from raw.fetches where http_status = 503") > 0
    assert study.later.bare_build.returncode
    assert "stock/draft.md" in study.later.bare_build.stdout


def test_a_failed_fetch_does_not_undo_a_fall(study):
    assert study.later.now["quoted"] == study.now["quoted"]


def test_doubt_spreads_until_someone_checks_the_anchor(study):
    now = study.later.now
    assert [now[name]["standing"] for name in ("mended", "unchecked", "leaning")] == ["standing", *["unverified"] * 2]
    assert now["leaning"]["unverified_paths"] == ["unchecked > leaning"]
    assert "leaning is unverified: unchecked > leaning" in study.later.citeaudit("stock", "status").stdout
    cards = max(study.later.study.editions.iterdir()) / "cards"
    assert "unchecked &gt; leaning" in (cards / "leaning.html").read_text()
    assert "Superseded by" in (cards / "mended.html").read_text()


def test_a_failure_outlasts_restoring_renaming_and_removing(study):
    later = study.later
    assert [later.now[name]["check_status"] for name in ("restored", "new-name", "mended")] == [
        "failed",
        "failed",
        "passed",
    ]
    assert later.tuples("select k, n, open_failures from stock_health where card_type = 'all'") == [(5, 6, 3)]
    for name in ("index.html", "llms-full.txt"):
        assert "withdrawn" in (max(later.study.editions.iterdir()) / name).read_text().partition("Checks")[2]


def test_a_dry_run_shows_the_calls_and_seals_nothing(study):
    assert "3 calls" in study.dry_run.stderr
    assert "Is it not?" not in (study.root / "stock/ledger.jsonl").read_text()


def test_the_seal_does_not_open_early(study):
    assert "stays sealed" in study.early.stderr


def test_any_change_to_an_edition_is_detected(study, tmp_path):
    lab = study.copy(tmp_path / "copy")
    assert "Unchanged: 2 editions" in lab.citeaudit("stock", "verify").stdout
    first = min(lab.study.editions.iterdir())
    for path in (*filter(lambda path: path.is_file(), first.rglob("*")), first / "added.html"):
        original = path.read_bytes() if path.exists() else b""
        path.write_bytes(original[:-1] + b"#")
        with pytest.raises(UserError, match=path.name):
            stock_desk.verify(lab.study)
        path.write_bytes(original)
    (first / "linked").symlink_to(tmp_path, target_is_directory=True)
    assert "linked was added. Remove it." in lab.citeaudit("stock", "verify", expect=2).stderr


def test_a_lost_edition_is_detected_until_its_loss_is_published(study, tmp_path):
    lab = study.copy(tmp_path / "copy")
    first, second = sorted(lab.study.editions.iterdir())
    for edition in (second, first):
        shutil.rmtree(edition)
        with pytest.raises(UserError, match=f"{edition.name} is missing"):
            stock_desk.verify(lab.study)
    assert "is missing" in lab.citeaudit("stock", "edition", expect=2).stderr
    lab.citeaudit("stock", "edition", "--off-cycle", "--reason", "A disk failed.")
    assert f"{first.name}, {second.name}" in (lab.study.editions / f"{first.name}-off-cycle-03/index.html").read_text()
    stock_desk.verify(lab.study)


def test_an_off_cycle_edition_leaves_the_days_own_to_be_cut(study, tmp_path):
    lab = study.copy(tmp_path / "copy")
    today = min(lab.study.editions.iterdir()).name
    ledger = [entry for entry in read_ledger(lab.root / "stock") if entry.get("edition") != today]
    shutil.rmtree(lab.study.editions / today)
    assert editions.next_name(lab.study, ledger, is_fictional=False, is_off_cycle=False) == today


def test_a_ledger_started_afresh_is_detected(study, tmp_path):
    lab = study.copy(tmp_path / "copy")
    for path in (lab.root / "stock").glob("ledger.*"):
        path.unlink()
    assert "does not begin with" in lab.citeaudit("stock", "verify", expect=2).stderr


def test_card_text_stays_text_in_the_site(study, visit):
    edition = max(study.study.editions.iterdir())
    for name in ("index.html", "stock.html", "cards/quoted.html"):
        page = visit(edition / name)
        assert HOSTILE in page.inner_text("body")
        assert page.locator("script, img, a[href^='javascript']").count() == 0
