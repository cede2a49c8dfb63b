"""`citeaudit check` against one `dbt build` of the example."""

from pathlib import Path
from statistics import median

from benchmarks.timing import row, timed
from tests.harness.lab import Lab, article
from tests.harness.servers import Response, serving

# Each sentence, and its page.
_CASES = [
    ("In 2024 the company reported revenue of $9.7 billion.", "In 2024 the company reported revenue of $3.1 billion."),
    ('The minister said: "We will close twelve hospitals."', 'The minister said: "We will open twelve hospitals."'),
    ("The trial enrolled 85 patients across 19 separate sites.", "The trial enrolled 42 patients across 19 sites."),
]


def three_sentences(folder: Path, _: Path) -> None:
    lab = Lab.create(folder, with_companies=True)
    lab.environment["CITEAUDIT_CACHE_DIR"] = str(folder / "cache")
    lab.citeaudit("ingest", "--example")
    pages = {f"/{number}": Response(article(page)) for number, (_, page) in enumerate(_CASES)}
    with serving(lambda seen: pages.get(seen.path, Response("", 404))) as site:
        text = "\n\n".join(f"{claim} ([source]({site.url}/{number}))" for number, (claim, _) in enumerate(_CASES))
        (folder / "answer.md").write_text(text, encoding="utf-8")
        check = ("citeaudit", "check", "answer.md", "--allow-private")
        first = timed(lab, *check)
        # In turns, so that a busy minute slows both.
        rounds = [(timed(lab, "dbt", "build"), timed(lab, *check)) for _ in range(3)]
    for clock, measure in (("by the clock", "seconds"), ("in processor time", "cpu_seconds")):
        build, later = (median(getattr(timing, measure) for timing in side) for side in zip(*rounds, strict=True))
        detail = f"{later:.1f} s, `dbt build` {build:.1f} s; the first `check` {getattr(first, measure):.1f} s"
        row(f"a later `check` of three sentences, {clock}", detail, later / build, 0.2)
