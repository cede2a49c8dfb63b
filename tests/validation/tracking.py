"""Row selection, agreement and names on a sample of the Namebeam AI Visibility Record."""

import csv
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tests.harness.lab import Lab
from tests.validation.findings import Finding, at_least, exactly, share

_RECORDS_OWN_SHARE = 0.704
_PRECISION = {"published": (260, 739), "strict": (197, 283)}
_RECALL = {"published": (232, 277), "strict": (187, 277)}


def validate(lab: Lab, shared: Path) -> Iterator[Finding]:
    with tarfile.open(shared / "data" / "namebeam" / "corpus.tar.gz") as archive:
        archive.extractall(lab.root / "record", filter="data")
    lab.citeaudit("import", "namebeam", "record/corpus/e1")
    lab.citeaudit("build")
    yield from _counts(lab)
    yield from _why_the_record_differs(lab)
    for rule in ("published", "strict"):
        [(k, n)] = lab.tuples(
            "select k, n from agreement where (rule, scope, engines) = (?, 'unrestricted', 'any pair')", rule
        )
        beside = f"; the record's own extractor gives {_RECORDS_OWN_SHARE:.1%}" if rule == "published" else ""
        yield Finding(f"{rule}: engine pairs that share a name", share(k, n) + beside)
        top = "select name from shared_names where rule = ? and scope = 'unrestricted' and place <= 8 order by place"
        yield Finding(f"{rule}: commonest shared names", ", ".join(name for (name,) in lab.tuples(top, rule)))
        yield from _precision_and_recall(lab, rule)
    sql = """
        select count(*) from names join raw.answers using (answer_id)
        where rule = ? and canonical in (lower(market[:-4]), replace(lower(market[:-4]), ' county', ''))
    """
    yield Finding("published: names that are the question's own city", str(lab.value(sql, "published")))
    yield exactly("strict: names that are the question's own city", lab.value(sql, "strict"), 0)


def _counts(lab: Lab) -> Iterator[Finding]:
    used = lab.value("select answers from tracking_selection where scope = 'unrestricted' and reason = 'used'")
    yield exactly("usable answers", used, 638)
    rows = {
        row["engines"]: row for row in lab.rows("from agreement where rule = 'published' and scope = 'unrestricted'")
    }
    for name, expected in (("questions", 17), ("days", 18), ("question_days", 259), ("engine_pairs", 493)):
        yield exactly(name.replace("_", " "), rows["any pair"][name], expected)
    for engines, expected in (
        ("anthropic and gemini", 138),
        ("anthropic and openai", 238),
        ("gemini and openai", 117),
        ("all", 117),
    ):
        yield exactly(f"question-days with {engines}", rows[engines]["n"], expected)
    changes = dict(lab.tuples("select engine, n from stability where rule = 'published' and scope = 'unrestricted'"))
    for engine, expected in (("anthropic", 245), ("gemini", 83), ("openai", 221)):
        yield exactly(f"day-over-day pairs of {engine}", changes[engine], expected)


def _why_the_record_differs(lab: Lab) -> Iterator[Finding]:
    """The record's extractor drops a single word such as Yelp, unless the answer also starts a sentence with it."""
    sql = """
        with kept as (
            select answer_id, canonical from intermediate.int_name_candidates
            semi join (from names where rule = 'published') using (answer_id, canonical)
            group by all having bool_or(not is_initial) and (bool_or(is_initial) or contains(canonical, ' '))
        ),
        sets as (
            select snapshot, question, engine, list(canonical) filter (canonical is not null) as names
            from intermediate.int_tracked_answers left join kept using (answer_id)
            where scope = 'unrestricted' and reason = 'used' group by all
        )
        select count(*) filter (list_has_any(a.names, b.names)), count(*)
        from sets as a join sets as b using (snapshot, question) where a.engine < b.engine
    """
    yield Finding("published, without the single words that the record's extractor drops", share(*lab.tuples(sql)[0]))


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"['’]s\b", "", name.lower()))) - {
        "the",
        "and",
        "of",
        "inc",
        "llc",
        "llp",
        "co",
    }


def _is_same(name: str, business: str) -> bool:
    """One is the other, or a longer or shorter form that keeps at least half of the words."""
    ours, theirs = _words(name), _words(business)
    return bool(ours) and (ours <= theirs or theirs <= ours) and 2 * len(ours & theirs) >= len(ours | theirs)


def _precision_and_recall(lab: Lab, rule: str) -> Iterator[Finding]:
    businesses: dict[str, list[str]] = defaultdict(list)
    with Path(__file__).with_name("business_names.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            businesses[f"{row['check_id']}.json"] += filter(None, [row["business"]])
    names = defaultdict(list)
    sql = "select source_file, name from names join answers using (answer_id) where rule = ? and source_file in ?"
    for file_name, name in lab.tuples(sql, rule, list(businesses)):
        names[file_name].append(name)
    precise = [any(_is_same(name, b) for b in businesses[key]) for key in businesses for name in names[key]]
    recalled = [any(_is_same(name, b) for name in names[key]) for key in businesses for b in businesses[key]]
    yield at_least(
        f"{rule}: precision on {len(businesses)} model-labelled answers", sum(precise), len(precise), _PRECISION[rule]
    )
    yield at_least(f"{rule}: recall", sum(recalled), len(recalled), _RECALL[rule])
