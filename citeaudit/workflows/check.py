"""citeaudit check: one file, put through the ordinary models in a study that lasts as long as the command."""

import json
import shutil
from itertools import groupby
from pathlib import Path

from rich.padding import Padding

from citeaudit.building.plan_cache import scratch_study
from citeaudit.core import terminal
from citeaudit.core.database import Row
from citeaudit.core.settings import load_settings
from citeaudit.core.study import SHIPPED
from citeaudit.ingest.imports.answers import answer_rows
from citeaudit.ingest.imports.document import read_document
from citeaudit.ingest.imports.tables import Record
from citeaudit.ingest.web.fetch import FetchOptions
from citeaudit.publish.formats import interval, percent
from citeaudit.workflows.stages import Stages

_PAIRS = """
    select claim_id, claims.claim, url, page_class, reason, claims.has_figure, pairs.is_passing, outcome, passage,
        nearest
    from pairs join claims using (claim_id) order by sentence_number, url
"""
_RATES = "select metric, k, n, rate, ci_low, ci_high from rates where engine = 'all' and slice = 'all'"
_SHOWN = ("pair_pass", "claim_pass", "pair_unscored", "claim_uncited", "reference_unbound")
_STYLES = {"found": "green", "not_found": "red", "gone": "red"}


def check_file(path: Path, options: FetchOptions, *, as_json: bool, fail_under: float | None) -> bool:
    """Returns whether the file meets `fail_under`. With nothing scored it does not: no gate passes blind."""
    record = Record(path.name, 1, {"engine": "document", "question": path.name, "answer": read_document(path)})
    with scratch_study(SHIPPED, ("pairs", "claims", "rates"), {}) as (store, replay):
        shutil.copyfile(SHIPPED / "study.yml", store.study.settings_file)
        store.spool.append({"answers": list(answer_rows([record]))})
        store.load()
        Stages(store, replay, load_settings(store.study)).fetch(options, needs_contact=False)
        replay.refresh("pairs", "claims", "rates")
        pairs = store.read(_PAIRS)
        rates = {row.pop("metric"): row for row in store.read(_RATES) if row["metric"] in _SHOWN}
    rate = rates["pair_pass"]["rate"]
    is_met = fail_under is None or (rate is not None and rate >= fail_under)
    if as_json:
        print(
            json.dumps(
                {"file": str(path), **rates, "fail_under": fail_under, "is_met": is_met, "pairs": pairs}, indent=2
            )
        )
    else:
        _print_pairs(pairs)
        _print_totals(rates)
    if not is_met:
        terminal.note(
            f"Under the required {percent(fail_under)}." if rate is not None else "No pair could be scored.", "red"
        )
    return is_met


def _print_pairs(pairs: list[Row]) -> None:
    for _, group in groupby(pairs, key=lambda pair: pair["claim_id"]):
        cited = list(group)
        terminal.out.print(terminal.plain(cited[0]["claim"], "bold"))
        for pair in cited:
            outcome = pair["outcome"] or ("not scored" if pair["has_figure"] else "no figure")
            why = (
                "" if pair["page_class"] == "live" else f"  ({pair['page_class'] or 'not requested'}: {pair['reason']})"
            )
            terminal.say(
                f"  {outcome:<12} {pair['url']}{why}", _STYLES.get(outcome, "yellow" if pair["has_figure"] else "")
            )
            for detail in filter(None, (pair["nearest"], pair["passage"] and f"“{pair['passage']}”")):
                terminal.out.print(Padding(terminal.plain(detail, "dim"), (0, 0, 0, 15), expand=False))
        terminal.say("")


def _print_totals(rates: dict[str, Row]) -> None:
    for metric, unit in (("pair_pass", "pairs"), ("claim_pass", "claims")):
        row = rates[metric]
        share = f": {percent(row['rate'])} ({interval(row['ci_low'], row['ci_high'])})" if row["n"] else ""
        terminal.say(f"{row['k']} of {row['n']} {unit} with a figure pass{share}", "bold")
    for metric, wording in (
        ("pair_unscored", "Pairs not scored, because their page was not requested"),
        ("claim_uncited", "Sentences with a figure and no citation"),
        ("reference_unbound", "Markers and links that could not be bound"),
    ):
        if rates.get(metric, {}).get("k"):
            terminal.say(f"{wording}: {rates[metric]['k']}")
