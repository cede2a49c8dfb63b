"""What the stock refuses: in cards, in the ledger, and in attacks, proposals and comparisons."""

import json
import subprocess

import pytest

from citeaudit.core.errors import UserError
from citeaudit.core.settings import Engine
from citeaudit.ingest.engines.client import Outcome
from citeaudit.ingest.engines.failures import Failure
from citeaudit.ingest.engines.wire import Reply
from citeaudit.stock import proposals, reviews
from citeaudit.stock.cards import read_stock
from citeaudit.stock.comparison import Comparisons, seal_of
from citeaudit.stock.ledger import read_ledger
from citeaudit.stock.stock import Stock, answer_finding, new_card, record_check
from citeaudit.workflows.stock_desk import Desk
from tests.python.stock.stock_cards import card_text, write_cards

COSTS = {"author": "bo", "entries": ["Bad."], "has_not_seen_benefits": True}
GPT = Engine(provider="p", model="openai/gpt-5")


@pytest.fixture
def stock(tmp_path):
    return Stock.read(write_cards(tmp_path / "stock"))


def replying(reply, served_model="gpt-5"):
    def pay(jobs):
        for job in jobs:
            call = {
                "is_billed": True,
                "cost_usd": 0.1,
                "served_model": served_model,
                "input_tokens": 7,
                "output_tokens": 3,
                "seconds": 2,
            }
            job.rows(Outcome(None, Reply(reply(job)), None, [call]))

    return pay


@pytest.mark.parametrize(
    ("card", "change", "field"),
    [
        ("ask", {"type": "opinion"}, "`type`"),
        ("ask", {"scope": None}, "`scope`"),
        ("ask", {"not_asked": []}, "`not_asked`"),
        ("ask", {"confirmed_by": None}, "`confirmed_by`"),
        ("ask", {"ending": {"kind": "verdict", "text": "t"}}, "`ending.kind`"),
        ("ask", {"ending": {"kind": "range", "text": "t"}}, "`conditions`"),
        ("ask", {"ending": {"kind": "tradeoff", "text": "t"}}, "link a tradeoff"),
        *(
            ("quoted", {field: None}, f"`{field}`")
            for field in ("document", "page", "span", "collected_by", "answers_to", "falls_when")
        ),
        ("quoted", {"links": {"rests_on": ["measured"]}}, "`links.rests_on`"),
        ("measured", {"falls_when": "1 = 1; drop table pairs"}, "`falls_when`"),
        ("step", {"links": None}, "`links.rests_on`"),
        ("step", {"step": " "}, "`step`"),
        ("step", {"breaking_point": None}, "`breaking_point`"),
        ("step", {"links": {"rest_on": ["measured"]}}, "Did you mean `rests_on`"),
        ("step", {"links": {"rests_on": ["nothing"]}}, "no card nothing"),
        ("step", {"links": {"rests_on": ["ask"]}}, "must be of type"),
        ("step", {"links": {"rests_on": ["step"]}}, "cycle"),
        ("choice", {"costs": COSTS | {"author": "Ann"}}, "`costs.author`"),
        ("choice", {"costs": COSTS | {"has_not_seen_benefits": False}}, "has_not_seen_benefits"),
    ],
)
def test_a_card_that_does_not_fit_is_refused_by_file_and_field(tmp_path, card, change, field):
    with pytest.raises(UserError, match=f"stock/{card}.md: .*{field}"):
        read_stock(write_cards(tmp_path, **{card: change}))


@pytest.mark.parametrize("kind", ["question", "anchor", "measured", "derivation", "tradeoff"])
def test_a_skeleton_is_refused_until_it_is_filled_in(stock, kind):
    path = new_card(stock.folder, kind, "fresh")
    with pytest.raises(UserError, match=r"fresh\.md: `title`: is not filled in"):
        read_stock(stock.folder)
    text = path.read_text().replace("TODO such as ", "").replace("[TODO]", "[quoted]")
    path.write_text("\n".join(line.replace("TODO", "") for line in text.splitlines() if not line.startswith("url:")))
    assert "fresh" in read_stock(stock.folder)
    with pytest.raises(UserError, match="already there"):
        new_card(stock.folder, kind, "fresh")


def test_any_changed_byte_or_lost_line_of_the_ledger_is_detected(stock):
    for _ in range(2):
        record_check(stock, "step", by="bo", model_family="human", method="Read.", verdict="pass", note=None, cost=None)
    whole = (ledger := stock.folder / "ledger.jsonl").read_bytes()
    flipped = (whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in range(len(whole)))
    for changed in (*flipped, *whole.splitlines(keepends=True), b""):
        ledger.write_bytes(changed)
        with pytest.raises(UserError, match="ledger"):
            read_ledger(stock.folder)


def test_an_attack_needs_another_family_and_its_findings_wait_for_the_owner(stock):
    pay = replying(
        lambda job: json.dumps(
            {"verdict": "Fails", "reason": "Because.", "missed": ["Apps."] * ("missed" in job.prompt.system)}
        )
    )
    with pytest.raises(UserError, match="family anthropic"):
        reviews.attack(stock, Engine(provider="p", model="anthropic/claude-x", family="other"), pay)
    with pytest.raises(UserError, match="family of mystery is not known"):
        reviews.attack(stock, Engine(provider="p", model="mystery"), pay)
    assert reviews.attack(stock, GPT, replying(lambda job: "No idea.")) == []
    assert reviews.attack(stock, GPT, replying(lambda job: '{"verdict": "holds", "reason": "r"}', "claude-x")) == []
    findings = reviews.attack(stock, GPT, pay)
    assert [(f["about"], f["card"], f["verdict"]) for f in findings] == [
        ("scope", "ask", "fails"),
        ("missed", "ask", "missing"),
        ("derivation", "step", "fails"),
    ]
    with pytest.raises(UserError, match="has not attacked"):
        reviews.attack(stock, GPT, pay)
    for verdict, by, reason, message in (
        ("refused", "ann", "r", "owner"),
        ("refused", "olu", " ", "--reason"),
        ("applied", "olu", "r", "has not changed"),
    ):
        with pytest.raises(UserError, match=message):
            answer_finding(stock, 3, verdict, by=by, reason=reason)
    answer_finding(stock, 3, "refused", by="olu", reason="It misreads the parent.")
    with pytest.raises(UserError, match="not open"):
        answer_finding(stock, 3, "refused", by="olu", reason="Again.")


@pytest.mark.parametrize(
    ("family", "model"),
    [
        ("Sonnet 4.5", "anthropic/claude-sonnet-4-5"),
        ("Claude and GPT", "openai/gpt-5"),
        ("human/GPT4o", "o3"),
        ("Claude, Acme Labs", "acme/large"),
    ],
)
def test_any_family_that_an_author_names_is_refused_as_attacker(tmp_path, family, model):
    stock = Stock.read(
        write_cards(tmp_path, **{name: {"family": family} for name in read_stock(write_cards(tmp_path))})
    )
    with pytest.raises(UserError, match="wrote some of these cards"):
        reviews.attack(stock, Engine(provider="p", model=model, family="other"), None)


def test_an_author_of_no_known_family_draws_a_warning(tmp_path, capsys):
    reviews.attack(Stock.read(write_cards(tmp_path, step={"family": "Cluade"})), GPT, lambda jobs: None)
    assert "`family: cluade` names no maker" in capsys.readouterr().err


def test_a_folder_is_set_against_its_base_and_linked_cards_are_adopted_together(stock, tmp_path):
    base, fork = write_cards(tmp_path / "base"), write_cards(tmp_path / "fork", step={"title": "Theirs"})
    for name, other in ("ab", "ba"):
        (fork / f"{name}.md").write_text(card_text("quoted", links={"contradicts": [other]}))
    stock = Stock.read(write_cards(stock.folder, measured={"title": "Ours"}, step={"title": "Ours"}))
    with pytest.raises(UserError, match="--base"):
        proposals.propose(stock, str(fork), by="bo", is_own_agent=False)
    proposal = proposals.propose(stock, str(fork), by="bo", is_own_agent=False, copied_from=str(base))
    assert [change["card"] for change in proposal["changes"]] == ["a", "b", "step"]
    for cards, message in ((["step"], "changed since the fork"), (["a"], "adopted together")):
        with pytest.raises(UserError, match=message):
            proposals.decide(stock, 1, cards, "adopt", by="olu", reason="r", edited=None)
    assert len(proposals.decide(stock, 1, ["a", "b"], "adopt", by="olu", reason="r", edited=None)) == 2
    assert {"a", "b"} < read_stock(stock.folder).keys()


def test_a_proposal_from_a_git_ref_is_decided_a_card_at_a_time(stock, tmp_path):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@t.example", *arguments],
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )

    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "base"], ["checkout", "-b", "fork"]):
        git(*command)
    write_cards(stock.folder, quoted={"title": "Theirs"}, step={"title": "Theirs"}, choice={"costs": COSTS})
    git("commit", "-am", "fork")
    git("checkout", "main")
    stock = Stock.read(write_cards(stock.folder, measured={"title": "Ours"}, step={"title": "Ours"}))
    proposal = proposals.propose(stock, "fork", by="agent", is_own_agent=True)
    assert [change["card"] for change in proposal["changes"]] == ["choice", "quoted", "step"]

    def decide(card, verdict, edited=None):
        proposals.decide(Stock.read(stock.folder), 1, [card], verdict, by="olu", reason="Because.", edited=edited)

    decide("choice", "adopt")
    decide("quoted", "reject")
    for arguments, message in (
        (("step", "adopt"), "changed since the fork"),
        (("quoted", "adopt"), "already decided"),
        (("ask", "adopt"), "does not touch"),
    ):
        with pytest.raises(UserError, match=message):
            decide(*arguments)
    decide("step", "adopt-with-changes", write_cards(tmp_path / "merged", step={"title": "Both"}) / "step.md")
    cards = read_stock(stock.folder)
    assert (cards["choice"].front.costs.author, cards["quoted"].front.title, cards["step"].front.title) == (
        "bo",
        "A finding",
        "Both",
    )
    with pytest.raises(UserError, match="neither a folder nor a git ref"):
        proposals.propose(stock, "--output=x", by="agent", is_own_agent=False)


def test_the_seal_comes_first_and_opens_only_after_the_verdict(stock, tmp_path):
    comparisons = Comparisons(stock, tmp_path / "sealed")

    def answer(job):
        assert [entry["kind"] for entry in read_ledger(stock.folder)] == ["seal"]
        return (
            "searched"
            if job.engine.web_search
            else "informed"
            if "THE EXPORT" in (job.prompt.system or "")
            else "remembered"
        )

    with pytest.raises(UserError, match="question is empty"):
        comparisons.start(" ", "THE EXPORT", GPT, replying(answer))
    number = comparisons.start("Q?", "THE EXPORT", GPT, replying(answer))
    assert not any(
        word in (stock.folder / "ledger.jsonl").read_text() for word in ("searched", "with_stock", "tokens", "salt")
    )
    with pytest.raises(UserError, match="stays sealed"):
        comparisons.open(number)
    comparisons.record_verdict(number, "X", by="olu", reason="Clearer.")
    with pytest.raises(UserError, match="never edited"):
        comparisons.record_verdict(number, "Y", by="olu", reason="On second thoughts.")
    opening = comparisons.open(number)
    assert seal_of(opening["salt"], opening["with_stock"]) == stock.entries[0]["seal"]
    assert (opening["arms"][opening["with_stock"]]["text"], opening["arms"]["search"]["text"]) == (
        "informed",
        "searched",
    )
    assert {(arm["tokens"], arm["seconds"]) for arm in opening["arms"].values()} == {(10, 2)}


@pytest.mark.parametrize(
    ("condition", "is_verbatim"), [("It does not follow.", True), ("It may not follow.", False), ("", False)]
)
def test_the_strangers_quotation_is_checked(stock, condition, is_verbatim):
    pay = replying(lambda job: json.dumps({"card": "step", "condition": condition, "attack": "Weak."}))
    export = reviews.Export("2026-01-01", "export", [card.as_json() for card in stock.cards.values()])
    edited_since = Stock.read(write_cards(stock.folder, step={"breaking_point": "It may not follow."}))
    assert reviews.ask_stranger(edited_since, export, GPT, pay)["is_verbatim"] is is_verbatim


@pytest.mark.parametrize(
    ("reply", "reason", "missed"),
    [
        *(({"missed": nothing}, "r", []) for nothing in (None, "", "None.", "N/A", [None, " "], {}, False)),
        ({"missed": "Apps."}, "r", ["Apps."]),
        ({"missed": [{"what": "Apps", "why": "They cite too."}]}, "r", ["Apps: They cite too."]),
        ({"verdict": " Holds. ", "reason": ["One.", "Two."]}, "One. Two.", []),
        ({"reason": None}, "It gave no reason.", []),
    ],
)
def test_a_verdict_is_kept_however_its_other_fields_are_written(stock, reply, reason, missed):
    text = json.dumps({"verdict": "holds", "reason": "r"} | reply)
    first, *others = (f for f in reviews.attack(stock, GPT, replying(lambda job: text)) if f["card"] == "ask")
    assert (first["verdict"], first["reason"], [finding["reason"] for finding in others]) == ("holds", reason, missed)


def failing(jobs):
    for job in jobs:
        job.rows(Outcome(None, None, Failure("retry", "HTTP 503"), [{"is_billed": False, "served_model": None}]))


@pytest.mark.parametrize(
    ("pay", "cause"),
    [
        (failing, "the call failed: HTTP 503"),
        (replying(lambda job: '{"verdict": "fails", "reason": null}'), "no verdict with a reason"),
        (replying(lambda job: '{"verdict": "holds", "reason": "r"}', "claude-x"), "the authors' family"),
    ],
)
def test_an_attack_that_records_nothing_is_an_error_with_its_cause(stock, monkeypatch, pay, cause):
    monkeypatch.setattr(Desk, "model", lambda self, name: GPT)
    with pytest.raises(UserError, match=f"no verdict on any card.*{cause}"):
        Desk(None, stock).attack("critic", pay)
    assert read_ledger(stock.folder) == []


def test_a_stranger_or_a_comparison_whose_calls_fail_names_the_cause(stock, tmp_path):
    with pytest.raises(UserError, match="HTTP 503"):
        reviews.ask_stranger(stock, reviews.Export("2026-01-01", "export", []), GPT, failing)
    with pytest.raises(UserError, match="HTTP 503"):
        Comparisons(stock, tmp_path / "sealed").start("Q?", "export", GPT, failing)


def test_a_comparison_whose_envelope_is_lost_can_be_run_anew(stock, tmp_path):
    with pytest.raises(UserError, match="same command again"):
        Comparisons(stock, tmp_path / "lost").start("Q?", "export", GPT, failing)
    assert Comparisons(stock, tmp_path / "sealed").start("Q?", "export", GPT, replying(lambda job: "A.")) == 2
