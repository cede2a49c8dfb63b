"""A stock through the commands: anchors that fall, checks that go stale, and editions."""

import json

import pytest
from stock_cards import write_cards

from citeaudit import stock_desk
from citeaudit.errors import UserError
from harness.lab import article
from harness.servers import Response, chat_reply, serving

HOSTILE = "<script>alert(1)</script>"
NOTES = f"{HOSTILE} [a](javascript:alert(2)) ![b](https://a.example/b.png)"


@pytest.fixture(scope="module")
def study(new_lab):
    """Two editions: in the first all stands, and before the second both anchors fall."""
    lab, page = new_lab(), [article("It raised\n<b>$40 million</b>.")]
    reply = json.dumps({"verdict": "narrows", "reason": HOSTILE, "card": "step", "condition": "x", "attack": HOSTILE})

    def answers(numbers):
        return (
            {
                "engine": "e",
                "question": f"Q{n}?",
                "answer": "The firm raised $40 million.[1]",
                "citations": ["https://a.example/"],
            }
            for n in numbers
        )

    def check(card, verdict, by):
        lab.citeaudit(
            "stock", "check", card, verdict, "--by", by, "--family", "anthropic", "--method", HOSTILE, "--cost", 0.5
        )

    with serving(lambda seen: Response(page[0]) if seen.method == "GET" else chat_reply(reply)) as server:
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

        lab.citeaudit("stock", "compare", "Is it so?", "--model", "gpt-x", "--yes")
        lab.early = lab.citeaudit("stock", "unseal", 6, expect=2)
        lab.citeaudit("stock", "prefer", 6, "X", "--by", "olu", "--reason", HOSTILE)
        lab.citeaudit("stock", "unseal", 6)
        lab.citeaudit("stock", "stranger", "--model", "gpt-x", "--yes")

        page[0] = article("It raised $400 million.")
        write_cards(lab.root / "stock", NOTES, quoted=quoted | {"page": "An edit"})
        lab.bring_in("answers", answers(range(2, 20)))
        lab.status = lab.citeaudit("stock", "recheck", "--allow-private")
    lab.citeaudit("stock", "edition", "--off-cycle", "--reason", HOSTILE)
    lab.now = {row["card_id"]: row for row in lab.rows("from stock_cards")}
    return lab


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
    assert "Falls when: ci_low above 0.5" in (second / "llms-full.txt").read_text()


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
    first.rename(tmp_path / "removed")
    assert "is not the edition that" in lab.citeaudit("stock", "verify", expect=2).stderr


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
