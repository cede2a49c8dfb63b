"""Nothing looks sounder than it is, and a stranger can read a fall."""

import json
import shutil

import pytest

from citeaudit.publish import site
from citeaudit.publish.anchor_words import in_words
from citeaudit.publish.card_notes import notes_html
from citeaudit.stock.stock import Stock, about, answer_finding
from tests.python.stock.plain_stock import KEY, PlainStock, everywhere, words_of
from tests.python.stock.stock_cards import card_text, write_cards

URL = "https://a.example/"
# What the released version recorded when `critic` attacked the cards of `write_cards`.
SUBJECTS = {"step": "attack_b7008bb40fe493e27108", "ask": "attack_db591ec3a32912c30cf3"}


@pytest.fixture
def stock(tmp_path):
    return PlainStock(tmp_path)


def attack(stock, name, verdict="holds"):
    read = Stock.read(stock.folder)
    facts = {"identity": "critic", "family": "openai", "about": "derivation", "verdict": verdict, "reason": "Because."}
    return read.record({"kind": "finding", **about(read.cards[name]), "subject": SUBJECTS.get(name), **facts})[0]


def test_a_verdict_is_stale_once_any_card_that_the_attacker_read_is_rewritten(stock, capsys):
    def reasons():
        stock.build()
        return [finding["stale_reason"] for finding in stock.standings["findings"]]

    write_cards(stock.folder)
    today = attack(stock, "step")["at"][:10]
    attack(stock, "ask")
    (stock.folder / "ask.md").rename(stock.folder / "renamed.md")
    stock.write("quoted", page="Unrelated")
    assert reasons() == [None, None]
    stock.write("measured", page="Another")
    assert reasons() == ["parent_rewritten", "parent_rewritten"]
    stock.write("step", step="Otherwise.")
    (stock.folder / "renamed.md").unlink()
    assert reasons() == ["card_rewritten", "card_removed"]
    assert f"on {today} that step holds. Stale: the card has been rewritten" in stock.status(capsys)
    for words in everywhere(stock.cut(), "step"):
        assert f"critic (openai), {today}, on the step: holds" in words
        assert "Stale: the card has been rewritten since" in words
        assert "no fault" not in words


def test_every_doubt_shows_on_all_that_rests_on_it(stock, capsys):
    stock.write("measured", falls_when="rate below 0.5")
    stock.write("newer", "measured", falls_when="rate below 0.4", links={"supersedes": ["measured"]})
    stock.write("step")
    stock.write("choice", links={"rests_on": ["newer"]})
    stock.write("ask", links={"answered_by": ["step", "choice"]})
    today = stock.check("measured", "fail")["at"][:10]
    finding = attack(stock, "step", "fails")
    edition = stock.cut()
    ask = site.read(edition)["cards"][0]
    assert (ask["standing"], ask["disputed_paths"], ask["incomplete_paths"]) == (
        "standing",
        ["step > ask"],
        ["choice > ask"],
    )
    assert ask["failed_paths"] == ask["superseded_paths"] == ["measured > step > ask"]
    assert "ask rests on a failed check: measured > step > ask" in stock.status(capsys)
    *pages, text = everywhere(edition, "ask")
    for label in ("Rests on a failed check", "Rests on a superseded card"):
        assert all(
            f"{label}About measured > About step > this card" in page.replace(": About", "About") for page in pages
        )
        assert f"{label}: “About measured” (measured) > “About step” (step) > this card" in text
    assert "✓" not in words_of(edition / "cards/ask.html")
    assert "✓" in words_of(edition / "cards/newer.html")
    assert all(f"failed ({today})" in words for words in everywhere(edition, "measured"))

    stock.check("measured", "pass")
    answer_finding(Stock.read(stock.folder), finding["number"], "refused", by="olu", reason="It misreads.")
    edition = stock.cut()
    ask = site.read(edition)["cards"][0]
    assert ask["failed_paths"] == ask["disputed_paths"] == []
    assert all(f"Refused by olu on {today}: It misreads." in words for words in everywhere(edition, "step"))
    changes = words_of(edition / "index.html")
    assert (
        f"On {today}, bo checked and passed About measured.On {today}, olu refused a finding on About step" in changes
    )
    assert "ledger" not in changes


def test_what_was_found_on_a_page_is_dated(stock, capsys):
    cases = {
        "holds": ("It raised $40 million.", {}, "The span was on the page when fetched on 2025-05-06."),
        "imported": ("It raised $40 million.", {"kind": "import"}, "in an imported copy from 2025-05-06 or earlier."),
        "gone": (
            "",
            {"page_class": "dead", "reason": "http_404"},
            "was gone when fetched on 2025-05-06. The site says",
        ),
        "part": (
            "It raised",
            {"partial": "cut_short"},
            "could be read when fetched on 2025-05-06. It did not load whole",
        ),
        "fell": ("No.", {}, "not on the page when fetched on 2025-05-06. A later try, on 2025-06-01, could not settle"),
    }
    for name, (text, fetch, _) in cases.items():
        stock.write(name, "quoted", url=URL + name)
        stock.fetched(URL + name, "2025-05-06", text, **fetch)
    stock.fetched(f"{URL}fell", "2025-06-01", "", page_class="dead", reason="http_503")
    edition = stock.cut()
    for name, (*_, expected) in cases.items():
        assert all(expected in words for words in [*everywhere(edition, name), stock.status(capsys)]), name


def test_a_fall_gives_its_counts_its_condition_and_what_rests_on_it(stock, capsys):
    for name in ("measured", "step", "ask"):
        stock.write(name)
    edition = stock.cut()
    for words in [*everywhere(edition, "measured"), stock.status(capsys)]:
        assert "18 of 20 pairs (90.0%) in the answers of 2026-01-01, with an interval of 69.9% to 97.2%." in words
        assert "The lower end of the interval is above 50%." in words
    assert "What rests on itAbout askAbout step" in words_of(edition / "index.html")
    stock.sql.rows("update numbers set k = 19, rate = 0.95")
    front = words_of(stock.cut() / "index.html")
    assert "90.0% (18 of 20) before, and 95.0% (19 of 20) now" in front
    assert KEY not in front and "ci_low" not in front


@pytest.mark.parametrize(
    ("condition", "value", "evidence", "expected"),
    [
        ("rate above 0.5", 0.50004, {"rate": 0.50004}, "The rate is above 50%. | The rate is 50.004%."),
        ("cluster_ci_low below 0.07", 0.3, {"rate": 0.5}, "is below 7%. | clustering is 30.0%."),
        ("ci_high below -0.1", 0.25, {}, "is below -0.1. | The upper end of the interval is 0.25."),
        ("value above 1200", 1500.0, {}, "The value is above 1,200. | The value is 1,500."),
        ("n below 30", 2.0, {"rate": 0.5, "unit": "pair of answers"}, "is below 30. | 1 of 2 pairs of answers"),
    ],
)
def test_each_kind_of_figure_is_put_in_words(condition, value, evidence, expected):
    card = {
        "type": "anchor",
        "measure": dict(zip(("field", "comparison", "threshold"), condition.split(), strict=True)),
        "measured_value": value,
        "evidence": {"k": 1, "n": 2, "unit": "pair", "ci_low": 0.1, "ci_high": 0.9} | evidence,
    }
    assert all(part in words for part, words in zip(expected.split(" | "), in_words(card).values(), strict=True))


def test_terms_moved_after_a_fall_stay_on_show(stock, capsys):
    stock.fetched(URL, "2025-05-06", "It raised $4 million.")
    stock.fetched(f"{URL}copy", "2025-05-06", "It raised $40 million.")
    edits = {
        "measured": ("measured", {}, {"falls_when": "ci_low above 0.9"}, "and is now “ci_low above 0.9” (the lower"),
        "key": ("measured", {}, {"key": None}, f"Its key was “{KEY}”, and is now none."),
        "span": ("quoted", {"url": URL}, {"span": "$4 million"}, "was “raised $40 million”, and is now “$4 million”"),
        "url": ("quoted", {"url": URL}, {"url": f"{URL}copy"}, f"was “{URL}”, and is now “{URL}copy”"),
        "retitled": ("measured", {}, {"title": "Another", "span": "18 of 20"}, None),
        "in-time": ("measured", {"falls_when": "rate below 0.1"}, {"falls_when": "rate below 0.2"}, None),
    }
    for name, (like, before, *_) in edits.items():
        stock.write(name, like, **before)
    stock.write("removed", "measured")
    stock.write("step")
    stock.build()
    # No edition shows these falls, and the figure that caused them moves on.
    stock.sql.rows("update numbers set k = 2, rate = 0.1, ci_low = 0.03")
    for name, (like, before, after, _) in edits.items():
        stock.write(name, like, **(before | after))
    (stock.folder / "removed.md").unlink()
    assert "Its condition was “ci_low above 0.5” (the lower end of the interval is above 50%)" in words_of(
        stock.cut() / "index.html"
    )

    (stock.folder / "span.md").rename(stock.folder / "renamed.md")
    stock.cut()
    stock.sql.rows("delete from raw.falls; delete from raw.stocks; drop table stock_cards")
    edition, edits["renamed"] = stock.cut(), edits.pop("span")
    falls = {fall["card_id"]: fall["is_removed"] for fall in site.read(edition)["falls"]}
    assert falls == {"measured": False, "key": False, "renamed": False, "url": False, "removed": True}
    for name, (*_, expected) in edits.items():
        assert not expected or all(expected in words for words in [*everywhere(edition, name), stock.status(capsys)])
    assert "“About removed” A build on 2026-03-04 showed it fallen. Found then: 18 of 20" in words_of(
        edition / "index.html"
    )
    assert stock.build()["step"]["moved_paths"] == ["measured > step"]
    stock.write("measured")
    assert not stock.build()["measured"]["is_moved"]


def test_a_fall_in_an_edition_of_the_release_is_kept(stock):
    stock.write("measured")
    first = stock.cut()
    exported = site.read(first)
    for key in ("falls", "other_titles", "headline_basis"):
        del exported[key]
    [card] = exported["cards"]
    newer = ("evidence", "checked_at", "is_moved", "dependents", "condition_in_words", "finding_in_words")
    exported["cards"] = [{key: value for key, value in card.items() if key not in newer}]
    (first / "stock.json").write_text(json.dumps(exported))
    (first / "numbers.json").write_text(json.dumps({"numbers": {KEY: exported["headlines"][KEY] | {"unit": "pair"}}}))
    stock.sql.rows("drop table stock_cards")
    stock.write("measured", falls_when="ci_low above 0.9")
    second = stock.cut()
    assert "Edition 2026-02-01 showed it fallen. Found then: 18 of 20 pairs" in words_of(second / "cards/measured.html")
    site.write_index(stock.study.editions, [first, second], [])
    assert "1 fallen" in words_of(stock.study.editions / "index.html")
    shutil.rmtree(first)
    stock.sql.rows("delete from raw.falls")
    assert stock.build()["measured"]["is_moved"]


def test_a_condition_that_can_never_be_met_is_said_to_test_nothing(stock):
    stock.write("measured", falls_when="rate above 0.5")
    edition = stock.cut()
    stock.write("measured", falls_when="rate above 50")
    # As the release could have published it.
    shutil.copytree(stock.folder, edition / "stock")
    for words in everywhere(stock.cut(), "measured"):
        assert "No figure could meet its condition" in words
        assert "and is now “rate above 50”" in words


def test_a_decision_is_dated_and_names_a_rejected_card_by_its_title(stock):
    stock.write("measured")
    stock.cut()
    change = {"card": "idea", "change": "added", "text": card_text("step", title="<b>: an idea")}
    _, decision = Stock.read(stock.folder).record(
        {"kind": "proposal", "identity": "cy", "source": "folder fork", "changes": [change]},
        {"kind": "decision", "proposal": 1, "card": "idea", "identity": "olu", "verdict": "reject", "reason": "No."},
    )
    edition, day = stock.cut(), decision["at"][:10]
    for name in ("index.html", "stock.html", "llms-full.txt"):
        assert f"On {day}, olu rejected what was proposed for “<b>: an idea”" in words_of(edition / name)
    assert f"olu, on {day}: No." in words_of(edition / "index.html")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        *((target, '<a href="#card-step">x</a>') for target in ("step.md", "./step.md#a", "../stock/step.md", "step")),
        ("report.html#method", '<a href="../report.html#method">x</a>'),
        ("https://a.example/step.md", '<a href="https://a.example/step.md" rel="noopener noreferrer nofollow">x</a>'),
        ("missing.md", "x"),
        ("javascript:alert(1)", "[x](javascript:alert(1))"),
    ],
)
def test_a_link_in_a_note(target, expected):
    assert notes_html(f"[x]({target})", {"step"}, "#card-{}".format, "../", 1).strip() == f"<p>{expected}</p>"


def test_notes_fit_a_phone_and_lead_to_other_cards(stock, visit):
    long = "word" * 60
    table = "\n".join(cell * 12 for cell in ("| head ", "|-", "| <i>cell "))
    notes = f"# Head\n\n[go](step.md) `{long}` <table>\n\n```\n{long}\n```\n\n{table}"
    stock.write("measured", notes=notes, title=long, document=long)
    stock.write("step")
    edition = stock.cut()
    for name, place in (("cards/measured.html", "cards/step.html"), ("stock.html", "stock.html#card-step")):
        page = visit(edition / name, width=360)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator(".notes td").all_inner_texts() == ["<i>cell"] * 12
        assert (page.locator("h1").count(), page.locator(".notes table").count()) == (1, 1)
        page.get_by_role("link", name="go", exact=True).click()
        page.wait_for_url(f"{edition.as_uri()}/{place}")
    assert visit(edition / "index.html", width=360).evaluate("document.documentElement.scrollWidth") == 360
