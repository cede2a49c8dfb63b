"""Which sentence each citation belongs to."""

import random
import re

import pytest

from tests.python.scoring import Cases, read_cases

BINDING = read_cases("binding")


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


DUMP = " ".join(map(str, range(9999))) + ".[1]"
SOURCES = [f"https://s.example/{number}" for number in (1, 2, 3)]
SCORING = Cases(
    answers=[
        *(
            {"engine": "binding", "question": c["id"], "answer": c["answer"], "citations": c["citations"]}
            | c.get("fields", {})
            for c in BINDING
        ),
        {"engine": "binding", "question": "dump", "answer": DUMP, "citations": ["https://a.example/1"]},
        *(
            {"engine": "generated", "question": name, "answer": text, "citations": SOURCES}
            for name, text, _ in GENERATED
        ),
    ]
)


@pytest.mark.parametrize("case", BINDING, ids=lambda case: case["id"])
def test_binding(scored, case):
    pairs = scored.rows("select claim, url, cited_by from pairs where engine = 'binding' and question = ?", case["id"])
    assert len(pairs) == len(case["pairs"]), pairs
    for expected in case["pairs"]:
        assert any(
            pair["url"] == expected["url"]
            and expected["claim_has"] in pair["claim"]
            and expected["claim_lacks"] not in pair["claim"]
            and pair["cited_by"] == expected.get("cited_by", pair["cited_by"])
            for pair in pairs
        ), (expected, pairs)


def test_what_cannot_be_bound_is_counted(scored):
    counts = (
        "select phantom_markers, unbound_references, dropped_sentences, has_zero_marker from answers"
        " where engine = 'binding' and question = ?"
    )
    assert scored.tuples(counts, "phantom") == [(1, 1, 0, False)]
    assert scored.tuples(counts, "short") == scored.tuples(counts, "dump") == [(0, 1, 1, False)]
    assert scored.tuples(counts, "sources-line") == [(0, 2, 0, False)]
    assert scored.tuples(counts, "zero-marker") == [(1, 1, 0, True)]
    assert "cite [0]" in scored.built.stderr
    listed = "select url, is_cited_inline from citations where question = 'listed-only' order by url"
    assert scored.tuples(listed) == [("https://a.example/1", False), ("https://b.example/2", False)]


def test_splitting_finds_exactly_the_pairs_that_were_written(scored):
    found = {}
    for question, claim, url in scored.tuples("select question, claim, url from pairs where question like 'known%'"):
        [code] = re.findall(r"k\dx", claim)
        found.setdefault(question, set()).add((code, url))
    assert found == {name: pairs for name, _, pairs in GENERATED if pairs}


def test_splitting_loses_no_text_and_invents_no_pair(scored):
    lost = """
        with parts as (
            select answer_id, start_index, sentence as part from intermediate.int_sentences
            union all select answer_id, start_index, line from intermediate.int_answer_lines
            where kind not in ('heading', 'table_row', 'list_item', 'text')
        )
        select question, length(text) = length(answer) and string_agg(part, '' order by start_index) = text,
            bool_and(part = substring(text, start_index + 1, length(part)))
        from answers join intermediate.int_answer_texts using (answer_id) left join parts using (answer_id)
        where engine = 'generated' group by question, answer, text
    """
    assert sorted(scored.tuples(lost)) == sorted((name, True, True) for name, _, _ in GENERATED)
    noise = scored.tuples(
        "select answer, url from pairs join answers using (answer_id, question) where question like 'noise%'"
    )
    assert len(noise) > 50
    for answer, url in noise:
        assert url in answer or re.search(rf"\[[\s\d-]*{url[-1]}|\[\d+\s*-\s*\d", answer), (answer, url)


def test_a_url_that_is_not_fetched_is_in_no_denominator(scored):
    assert scored.tuples("select distinct page_class, is_passing, outcome from pairs where engine = 'binding'") == [
        (None, None, None)
    ]
    headline, unscored = (scored.numbers()[f"{metric}.latest.binding.all"] for metric in ("pair_pass", "pair_unscored"))
    assert (headline["n"], headline["rate"], headline["ci_low"]) == (0, None, None)
    assert unscored["k"] == unscored["n"] > 20


@pytest.mark.parametrize(
    ("question", "warning"),
    [
        ("lost-tokens", "Download it as a Word file"),
        ("lost-lines-of-a-page", "Download it as a Word file"),
        ("mostly-phantoms", "Most of its markers name no source (2 of 3)"),
        ("listed-only", "It lists 2 sources, but no sentence is tied to one"),
    ],
)
def test_an_answer_that_has_lost_its_sources_says_so(scored, question, warning):
    assert warning in scored.value("select binding_warning from answers where question = ?", question)
    assert "answers.binding_warning" in scored.built.stderr


def test_an_answer_that_binds_has_no_warning(scored):
    assert scored.value("select binding_warning from answers where question = 'digit-after-stop'") is None
