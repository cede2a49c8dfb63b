"""A card says what its author wrote, and its condition can be met."""

import hashlib
import re
import shutil

import pytest

from citeaudit.core.errors import UserError
from citeaudit.stock import ledger, proposals
from citeaudit.stock.cards import read_stock
from citeaudit.stock.conditions import ranges_of
from citeaudit.stock.stock import Stock, new_card
from tests.python.stock.stock_cards import card_text, write_cards

TEXTS = [
    *("Acme is ranked #1 in Norway.", "#1 in Norway", "ranked  # 1", "the # of pairs", "C# and F#", '"Acme" #1'),
    *("3.10", "12:30", "007", "1_000", "0x1F", "1e3", ".inf", "+5", "2026-01-02", "2026-13-45", "2026-01-02 10:00:00"),
    *("yes", "No", "off", "null", "true", "~5%", "= 5", "<< 5"),
    *("Acme: a study", "Table 3:", "[Draft] A study", "[1]", "{a}", "*Acme* grew", "&c and so on", "!important now"),
    *("! a", "> 1%", ">5", "|x| is 1", "@ann", "`code`", "%5", "- 5%", "? a", "a, b", "C:\\new", "Tromsø — 東京"),
    *('"Best" in class', "'Tis so", '"a" or "b"', "5\" and 6'"),
]
ANCHOR = """---
type: anchor
title: {0}
author: {0}
family: human
document: {0}
page: {0}
span: {0}
collected_by: {0}
answers_to: {0}
falls_when: {0}
---
"""
QUESTION = """---
type: question
title: t
author: a
family: human
scope: {0}
not_asked:
- {0}
- last
confirmed_by: {0}
links:
  answered_by: [anchor]
ending:
  kind: range
  text: {0}
  conditions:
    - {0}
---
"""
TRADEOFF = "---\ntype: tradeoff\ntitle: t\nauthor: a\nfamily: human\n{}\n---\n"


def read(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return {name: card.front for name, card in read_stock(folder).items()}


def with_span(typed):
    return ANCHOR.format("x").replace("span: x", f"span:{typed}")


@pytest.mark.parametrize("text", TEXTS)
def test_a_text_is_kept_whole_in_every_field(tmp_path, text):
    sides = TRADEOFF.format(f"benefits:\n  author: {text}\n  entries:\n    - {text}")
    cards = read(tmp_path, anchor=ANCHOR.format(text), question=QUESTION.format(text), sides=sides)
    assert set(cards["anchor"].model_dump(exclude={"type", "family", "links", "url", "key"}).values()) == {text}
    question, benefits = cards["question"], cards["sides"].benefits
    assert {question.scope, question.confirmed_by, question.ending.text, benefits.author} == {text}
    assert (question.not_asked, question.ending.conditions, benefits.entries) == ([text, "last"], [text], [text])


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        (' "Acme # 1: a\\u00e9"  # a comment', "Acme # 1: aé"),
        (" 'It''s' # a comment", "It's"),
        (' "One\ntwo"', "One two"),
        (" >-\n  One #1\n  two: 2", "One #1 two: 2"),
        (" |\n  One\n  # two", "One\n# two"),
        (" Acme is ranked\n  #1 in: Norway", "Acme is ranked #1 in: Norway"),
        ("\n  One\n\n  two\n  # a comment\n#another\n  three\n", "One\ntwo three"),
        (" Acme is #1  # a comment", "Acme is #1"),
        (" >2-\n\n  One", "One"),
        (" !!str 3.10", "3.10"),
    ],
)
def test_quotes_blocks_and_comments_work_as_in_yaml(tmp_path, typed, span):
    assert read(tmp_path, a=with_span(typed))["a"].span == span


def test_a_field_that_is_not_text_keeps_its_comments_nulls_and_aliases(tmp_path):
    text = ANCHOR.format("x").replace("anchor", "anchor # a").replace("human", "human # not GPT\nurl: null")
    text = text.replace("author: x", "author: &me Ann").replace("collected_by: x", "collected_by: *me")
    text = text.replace("falls_when: x", "key: pair_pass.latest.all.all # b\nfalls_when: rate above 0.5 # c")
    card = read(tmp_path, a=text)["a"]
    assert (card.family, card.url, card.author, card.collected_by) == ("human", None, "Ann", "Ann")
    assert (card.key, card.falls_when) == ("pair_pass.latest.all.all", "rate above 0.5")


def test_texts_and_links_between_brackets_are_whole_too(tmp_path):
    names = ["007", "no", "null", "2026-01-02", "1_0"]
    typed = ["3.10", "12:30", "1,200 staff", "ranked #1 here", "Is it?", "&c more", "!x y", "null"]
    lines = f"links: {{rests_on: [{', '.join(names)}]}}\nbenefits: {{author: 007, entries: [{', '.join(typed)}]}}"
    card = read(tmp_path, sides=TRADEOFF.format(lines), **dict.fromkeys(names, ANCHOR.format("x")))["sides"]
    assert (card.links.rests_on, card.benefits.author, card.benefits.entries) == (names, "007", typed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_span(" a\nspan: b"), "line 9: `span` is given twice. Keep one"),
        (with_span(" a\n  url: https://a.example/"), "line 9: `url` is indented under a text"),
        (with_span(" a\x1b[0m"), "line 8: it has the control character U.001B. Remove it"),
        (with_span(" ~"), "`span`: is not filled in"),
        (with_span(""), "`span`: is not filled in"),
        (with_span("\n  - a\n  - b"), "`span` is one text"),
        (TRADEOFF.format("benefits: {author: a, entries: [a: b]}"), "`benefits.entries.1`: .* in quotes"),
        (TRADEOFF.format("benefits: {author: a, entries: one}"), "`benefits.entries`: .* a line of its own"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_fix(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, a=text)


def test_what_may_be_meant_as_a_comment_draws_a_warning(tmp_path, capsys):
    read(tmp_path, loose=with_span(" It grew # ask Bo"), quoted=with_span(' "It grew # 5"'), tight=with_span(" No #1"))
    [warning] = capsys.readouterr().err.splitlines()
    assert "loose.md: `# ask Bo` is read as part of the text" in warning


def test_a_filled_in_skeleton_and_an_adopted_card_are_whole(tmp_path):
    text, stock = "No #1: 3.10, Tromsø", Stock.read(write_cards(tmp_path / "stock"))
    fork = write_cards(tmp_path / "fork")
    path = new_card(fork, "question", "fresh")
    path.write_text(re.sub("TODO.*", text, path.read_text()), encoding="utf-8")
    proposals.propose(stock, str(fork), by="bo", is_own_agent=False, copied_from=str(stock.folder))
    proposals.decide(Stock.read(stock.folder), 1, ["fresh"], "adopt", by="olu", reason="r", edited=None)
    card = read_stock(stock.folder)["fresh"]
    assert (card.text, card.front.confirmed_by, card.front.not_asked) == (path.read_text("utf-8"), text, [text])


@pytest.mark.parametrize("name", ["My Card.md", "-x", "東京", "a" * 101])
def test_the_name_that_is_suggested_can_be_used(tmp_path, name):
    with pytest.raises(UserError) as refusal:
        new_card(tmp_path, "anchor", name)
    assert new_card(tmp_path, "anchor", re.search(r"Try (.*)\.", str(refusal.value))[1]).exists()


def measured(folder, metric, condition):
    return read_stock(write_cards(folder, measured={"key": f"{metric}.latest.a", "falls_when": condition}))["measured"]


@pytest.mark.parametrize(
    ("metric", "condition", "fix"),
    [
        ("pair_pass", "rate above 50", "write `rate above 50%`"),
        ("pair_pass", "rate above 1", "between 0 and 1"),
        ("pair_pass", "rate above 100%", "between 0 and 1"),
        ("pair_pass", "cluster_ci_high at least 1.01", "between 0 and 1"),
        ("pair_pass", "ci_low at least 1", "between 0 and 1"),
        ("pair_pass", "ci_low below 0", "between 0 and 1"),
        ("pair_pass", "k below 0", "never below 0"),
        ("pair_pass", "n at most -1", "never below 0"),
        ("pair_pass", "k above 5%", "without %"),
        ("pair_pass", "value above 0.5", "no `value`. Use one of rate, k, n"),
        ("cost_usd", "rate above 0.5", "no `rate`. Use one of value"),
        ("support_corrected", "value above 60", "write `value above 60%`"),
        ("paired_difference", "ci_high below -5", "between -1 and 1"),
        ("my_own", "rate above 2", "between 0 and 1"),
    ],
)
def test_a_condition_that_can_never_be_met_is_refused_with_the_fix(tmp_path, metric, condition, fix):
    with pytest.raises(UserError, match=f"measured.md: `falls_when`: .*{fix}"):
        measured(tmp_path, metric, condition)


@pytest.mark.parametrize(
    ("metric", "condition", "threshold"),
    [
        ("pair_pass", "rate above 50%", "0.5"),
        ("pair_pass", "ci_low below 0.7 %", "0.007"),
        ("pair_pass", "rate at least 1", "1"),
        ("pair_pass", "k at most 0", "0"),
        ("pair_pass", "n above 50", "50"),
        ("paired_difference", "ci_high below -5%", "-0.05"),
        ("cost_usd", "value above 50", "50"),
        ("my_own", "ci_low above 50", "50"),
    ],
)
def test_any_other_is_kept(tmp_path, metric, condition, threshold):
    card = measured(tmp_path, metric, condition).as_json()
    assert (card["falls_when"], card["measure"]["threshold"]) == (condition, threshold)


@pytest.mark.parametrize("record", ["checked", "published"])
def test_one_that_is_already_on_record_opens_until_its_card_is_edited(tmp_path, record):
    old = {"falls_when": "rate above 50"}
    folder = write_cards(tmp_path / "stock", measured=old)
    if record == "checked":
        content_hash = hashlib.sha256(card_text("measured", **old).encode()).hexdigest()
        ledger.append(folder, [{"kind": "check", "content_hash": content_hash}])
    else:
        shutil.copytree(folder, tmp_path / "editions/2026-01-01/stock")
    stock = Stock.read(folder)
    assert stock.cards["measured"].as_json()["can_never_fall"]
    fork = write_cards(tmp_path / "fork", measured=old, step={"title": "Theirs"})
    number = proposals.propose(stock, str(fork), by="bo", is_own_agent=False, copied_from=str(folder))["number"]
    proposals.decide(stock, number, ["step"], "adopt", by="olu", reason="r", edited=None)
    with pytest.raises(UserError, match="can never be met"):
        read_stock(write_cards(folder, measured=old | {"title": "Edited"}))


def test_every_figure_of_the_example_lies_in_the_range_of_its_field(example):
    fields = "rate, value, k, n, ci_low, ci_high, cluster_ci_low, cluster_ci_high"
    figures = f"unpivot numbers on {fields} into name field value figure"
    sql = f"select metric, field, min(figure), max(figure) from ({figures}) group by all"
    for metric, field, lowest, highest in example.tuples(sql):
        bounds = ranges_of(metric)[field]
        assert bounds[0] <= lowest <= highest <= bounds[1], (metric, field)
