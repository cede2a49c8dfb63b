"""Names, agreement, stability and brands, on seeded random days."""

import random
import re
from datetime import date, timedelta
from itertools import combinations
from statistics import mean

import pytest

from tests.harness.lab import set_vars
from tests.python.report_checks import checked_report

FIRMS = ["Zorvex Roofing", "Quillon Brothers", "Hathwick and Dray", "VelMora", "Brixtel Group", "Ondrel Homes"]
ENGINES, DAYS = ("a", "b", "c", "d"), [date(2026, 8, 1) + timedelta(day) for day in range(30)]
QUESTION = "Who is the best roofer in Houston?"
SPELT_OTHERWISE = ["McDonald's", "Zenith Labs Inc.", "Nestlé", "The Home Depot S.A."]
# The text, and the names that the strict rule gives.
NAMES = {
    "heading": ("## Red Flags to Avoid\n**Questions To Ask**\n- **Warranty Terms:** read them.", set()),
    "two sentences": ("There are many roofers in Houston. They vary a lot.", set()),
    "plain": (
        "Many people use Peak Roofing for repairs. Try Kestrel Exteriors too.",
        {"peak roofing", "kestrel exteriors"},
    ),
    "canonical": ("We like The Dunmore Firm, LLC and also DUNMORE FIRM's staff.", {"dunmore firm"}),
    "first word": ("Several firms do this. Gutters matter too.", set()),
    "numbered": ("### 1. **Marlowe & Finch**\nGood work, near Sugarland.", {"marlowe and finch"}),
    "linked": ("1. [Tavrin Roofing](https://tavrin.example)\n   It is quick.", {"tavrin roofing"}),
    "no brand": ("Keep a toolbox in a box, and call on Monday.", set()),
    "brands": ("Use monday.com, or Box.", {"mondaycom", "box"}),
    "spellings": (
        "We like McDonald’s, then Zenith Labs, then Nestle, then the Home Depot.",
        {"mcdonald", "zenith labs", "nestle", "home depot"},
    ),
    "inside another": ("Fast service comes from Delta Dental.", {"delta dental"}),
    "beside another": ("We like Delta Dental, then Box, then Delta.", {"delta dental", "box", "delta"}),
}


def random_answers():
    draw = random.Random(7)
    for day in DAYS:
        for question in range(3):
            # On one day a fourth engine takes the place of the third.
            for engine in ("a", "b", "d") if day == DAYS[15] else ENGINES[:3]:
                for run in (1, 2):
                    if draw.random() < (0.9 if run == 1 else 0.2):
                        names = draw.sample(FIRMS, draw.randint(0, 3))
                        yield {
                            "engine": engine,
                            "question": f"Who is best for job {question}?",
                            "answer": " ".join(f"Many people like {name} a lot." for name in names) or "It depends.",
                            "asked_at": day.isoformat(),
                            "run": run,
                            "status": "OK" if draw.random() < 0.9 else "QUOTA_BLOCKED",
                            "served_model": "new" if engine == "b" and day >= DAYS[12] else "old",
                            "names": frozenset(names),
                        }


ANSWERS = list(random_answers())


@pytest.fixture(scope="module")
def study(new_lab):
    lab = new_lab()
    rows = [answer | {"names": None} for answer in ANSWERS]
    rows += [
        {"engine": name, "question": QUESTION, "answer": case[0], "asked_at": "2026-08-01"}
        for name, case in NAMES.items()
    ]
    rows += [
        {
            "engine": "a",
            "question": f"In niche {n}?",
            "answer": "Look on YelpIsh for it.",
            "niche": f"n{n}",
            "asked_at": "2026-07-01",
        }
        for n in range(5)
    ]
    lab.bring_in("answers", rows)
    lab.add_to_seed("brands", "Box,,", "Monday.com,,", "VelMora,,", "Zorvex Roofing,,", "Lonely Brand,roofres,")
    lab.add_to_seed("brands", *(f"{brand},," for brand in (*SPELT_OTHERWISE, "Delta", "Delta Dental", "Fast Company")))
    window = {"headline_first_day": DAYS[5], "headline_last_day": DAYS[24], "headline_served_models": {"b": "new"}}
    set_vars(lab.study, {"tracking_engines": list(ENGINES), **window})
    lab.run("make", "build", "report")
    return lab


def as_read_by(rule, names):
    """Only the published rule reads on through "and"."""
    return names if rule == "published" else frozenset(part for name in names for part in name.split(" and "))


def selected(rule, scope, run=1):
    return {
        (a["engine"], a["question"], date.fromisoformat(a["asked_at"])): a | {"names": as_read_by(rule, a["names"])}
        for a in ANSWERS
        if a["status"] == "OK" and a["run"] == run
        if scope == "unrestricted"
        or (str(DAYS[5]) <= a["asked_at"] <= str(DAYS[24]) and (a["engine"], a["served_model"]) != ("b", "old"))
    }


@pytest.mark.parametrize("name", NAMES)
def test_strict_names(study, name):
    sql = "select canonical from names where engine = ? and rule = 'strict'"
    assert {row[0] for row in study.tuples(sql, name)} == NAMES[name][1]


def test_a_name_seen_in_five_niches_is_dropped(study):
    assert study.value("select count(*) from intermediate.int_name_candidates where canonical = 'yelpish'") == 5
    assert study.value("select count(*) from intermediate.int_published_names where canonical = 'yelpish'") == 5
    assert study.value("select count(*) from names where canonical = 'yelpish'") == 0


@pytest.mark.parametrize("scope", ["unrestricted", "headline"])
@pytest.mark.parametrize("rule", ["published", "strict"])
def test_agreement_and_stability_match_an_independent_count(study, rule, scope):
    used, expected = selected(rule, scope), {}
    for question, day in {key[1:] for key in used}:
        sets = {engine: used[engine, question, day]["names"] for engine in ENGINES if (engine, question, day) in used}
        for first, second in combinations(sets, 2):
            for engines in ("any pair", f"{first} and {second}"):
                expected.setdefault(engines, []).append(bool(sets[first] & sets[second]))
        if len(sets) == 3:
            expected.setdefault("all", []).append(bool(frozenset.intersection(*sets.values())))
    found = study.tuples("select engines, k, n from agreement where rule = ? and scope = ?", rule, scope)
    assert sorted(found) == sorted((engines, sum(agreed), len(agreed)) for engines, agreed in expected.items())

    for engine in ENGINES[:3]:
        for prefix, later, days in (("", used, 1), ("repeat_", selected(rule, scope, run=2), 0)):
            pairs = [
                (earlier["names"], answer["names"])
                for (name, question, day), answer in later.items()
                if name == engine and (earlier := used.get((name, question, day - timedelta(days))))
                if earlier["served_model"] == answer["served_model"]
            ]
            jaccard = mean(len(a & b) / len(a | b) if a | b else 1 for a, b in pairs)
            sql = (
                f"select {prefix}n, {prefix}changed, {prefix}mean_jaccard from stability"
                " where (rule, scope, engine) = (?, ?, ?)"
            )
            assert study.tuples(sql, rule, scope, engine) == [
                (len(pairs), sum(a != b for a, b in pairs), pytest.approx(jaccard))
            ]


def test_every_row_is_used_or_counted_by_reason(study):
    reasons = dict(study.tuples("select reason, answers from tracking_selection where scope = 'headline'"))
    assert sum(reasons.values()) == study.value("select count(*) from answers")
    assert reasons["not_ok"] == sum(answer["status"] != "OK" for answer in ANSWERS)
    assert set(reasons) == {"used", "repeat", "not_ok", "other_engine", "outside_window", "other_served_model"}


def test_brands(study):
    sql = "select engine, list(brand order by position) from brand_mentions where question = ? group by engine"
    assert dict(study.tuples(sql, QUESTION)) == {
        "brands": ["Monday.com", "Box"],
        "spellings": SPELT_OTHERWISE,
        "inside another": ["Delta Dental"],
        "beside another": ["Delta Dental", "Box", "Delta"],
    }
    texts = [answer["answer"] for answer in selected("strict", "unrestricted").values()]
    mentions = sum("VelMora" in text for text in texts)
    first = sum("VelMora" in text.partition("Zorvex")[0] for text in texts)
    totals = (
        "select metric, sum(k)::int, sum(n)::int from brand_rates where brand = 'VelMora' and engine = 'all'"
        " and snapshot >= '2026-08-01' group by 1 order by 1"
    )
    assert study.tuples(totals) == [
        ("first_position", first, len(texts)),
        ("mention_rate", mentions, len(texts)),
        ("share_of_voice", mentions, mentions + sum("Zorvex" in text for text in texts)),
    ]


def test_a_study_without_citations_reports_its_agreement(study):
    text = checked_report(study)
    assert "Two engines named someone in common" in text
    assert "Where the citations end up" not in text


def test_a_brand_that_no_engine_names_or_whose_niche_has_no_answer_is_reported(study):
    text = checked_report(study)
    assert re.search(r"No tracked answer names [^.]*Fast Company", text)
    assert "Lonely Brand has no rate, since no tracked answer is in its niche, roofres." in text
    assert "Quillstack" not in text
    assert re.search(r"What engines said of VelMora .{0,80} Many people like VelMora a lot\.", text)


def test_an_alias_changes_the_whole_history(study, tmp_path):
    lab = study.copy(tmp_path / "copy")
    lab.add_to_seed("name_aliases", "Brixtel Group,Quillon Brothers,It was renamed")
    lab.run("dbt", "build", "--select", "name_aliases+,+names")
    sql = "select count(distinct answer_id) from names where rule = 'strict' and canonical in ?"
    both = ["brixtel group", "quillon brothers"]
    assert lab.value(sql, both[:1]) == 0
    assert lab.value(sql, both[1:]) == study.value(sql, both) > study.value(sql, both[1:])
