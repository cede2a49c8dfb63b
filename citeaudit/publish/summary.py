"""The closing table of headline rates, in the terminal."""

from citeaudit.core import terminal
from citeaudit.publish.formats import interval, percent
from citeaudit.publish.marts import Marts


def print_summary(marts: Marts) -> None:
    if not (snapshot := marts.latest_snapshot):
        terminal.say("Built, but the study has no answers yet. Run `make ingest`, or `citeaudit import answers FILE`.")
        return
    rows = []
    for engine in [*marts.engines(snapshot), "all"]:
        pair, claim, unscored = (
            marts.numbers.get(f"{metric}.{snapshot}.{engine}.all", {"k": 0})
            for metric in ("pair_pass", "claim_pass", "pair_unscored")
        )
        rows.append(
            (
                engine,
                f"{pair['k']:,}/{pair['n']:,}",
                percent(pair["rate"]),
                interval(pair["ci_low"], pair["ci_high"]),
                percent(claim["rate"]),
                f"{unscored['k']:,}",
            )
        )
    title = f"Pairs that pass the figure check, {snapshot}{' (fictional example)' * marts.is_fictional}"
    terminal.table(title, ("engine", "pairs", "rate", "interval", "by claim", "unscored"), rows)
    sql = "from differences where snapshot = ? and metric = 'pair_pass' order by engine_a, engine_b limit 10"
    for row in marts.rows(sql, snapshot):
        terminal.say(f"{row['engine_a']} and {row['engine_b']}: {row['verdict']}")
    if marked := marts.column("select card_id from stock_cards where standing in ('fallen', 'undermined') order by 1"):
        terminal.warn(f"Cards that have fallen, or rest on one that has: {', '.join(marked)}.")
