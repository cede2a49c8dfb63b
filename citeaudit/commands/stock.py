"""citeaudit stock: findings as cards that say in advance what would make them fall."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from citeaudit.commands import options as flag
from citeaudit.core.errors import UserError

app = typer.Typer(help="Publish findings as cards that can be checked, attacked and frozen.", no_args_is_help=True)

By = Annotated[str, typer.Option(help="Who does this.")]
Reason = Annotated[str, typer.Option(help="Why. It is published.")]
Model = Annotated[str, typer.Option(help="The name of a model in study.yml.")]
Number = Annotated[int, typer.Argument(help="Its number in the ledger.")]


def _say(message: str) -> None:
    from citeaudit.core import terminal

    terminal.say(message)


@app.command()
def new(kind: Literal["question", "anchor", "measured", "derivation", "tradeoff"], name: str) -> None:
    """Write the skeleton of a card. `measured` is an anchor on a key of numbers.json."""
    from citeaudit.core.study import Study
    from citeaudit.stock.stock import new_card

    path = new_card(Study.here().stock(is_example=False), kind, name)
    _say(f"Wrote stock/{path.name}. Replace each TODO.")


@app.command()
def status() -> None:
    """Show each card's standing, and what waits for the owner."""
    from citeaudit.workflows.session import open_session
    from citeaudit.workflows.stock_desk import print_status

    with open_session(collects=False) as session:
        print_status(session)


@app.command()
def recheck(allow_private: flag.AllowPrivate = False, ignore_robots: flag.IgnoreRobots = False) -> None:
    """Fetch the source of each quoted anchor now, and show what stands."""
    from citeaudit.core.ids import utc_now
    from citeaudit.ingest.web.fetch import FetchOptions
    from citeaudit.workflows.session import open_session
    from citeaudit.workflows.stock_desk import print_status

    with open_session() as session:
        session.real_stages().fetch(
            FetchOptions(allow_private, ignore_robots, anchors_since=utc_now(), only_anchors=True)
        )
        print_status(session)


@app.command()
def check(
    card: str,
    verdict: Literal["pass", "fail"],
    by: By,
    family: Annotated[str, typer.Option(help="human, or the maker of the model that checked.")],
    method: Annotated[str, typer.Option(help="How it was checked.")],
    note: str | None = None,
    cost: Annotated[float | None, typer.Option(min=0, max=1e9, help="In US dollars.")] = None,
) -> None:
    """Record a check of a card as it now stands."""
    from citeaudit.stock.stock import record_check
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        entry = record_check(
            desk.stock, card, by=by, model_family=family, method=method, verdict=verdict, note=note, cost=cost
        )
    _say(f"Recorded as entry {entry['number']}.")


@app.command()
def attack(model: Model, yes: flag.Yes = False, dry_run: flag.DryRun = False) -> None:
    """Have a model of another family than the authors' attack each derivation and each question's scope."""
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        for finding in desk.attack(model, desk.pay("attack", yes, dry_run)):
            _say(f"Finding {finding['number']} on {finding['card']}, {finding['verdict']}: {finding['reason']}")


@app.command()
def answer(
    finding: Number,
    verdict: Literal["applied", "refused"],
    by: By,
    reason: Annotated[str, typer.Option(help="What was changed, or the error in the finding.")],
) -> None:
    """Close a finding of an attack, as the owner."""
    from citeaudit.stock.stock import answer_finding
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        _say(f"Recorded as entry {answer_finding(desk.stock, finding, verdict, by=by, reason=reason)['number']}.")


@app.command()
def propose(
    source: Annotated[str, typer.Argument(help="A folder of cards, or a git ref.")],
    by: By,
    own_agent: Annotated[
        bool, typer.Option("--own-agent", help="The proposer is one of the project's agents.")
    ] = False,
    base: Annotated[str | None, typer.Option(help="The edition, folder or git ref that it was copied from.")] = None,
) -> None:
    """Record a fork of the stock as a proposal."""
    from citeaudit.stock import proposals
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        entry = proposals.propose(desk.stock, source, by=by, is_own_agent=own_agent, copied_from=base)
    _say(
        f"Proposal {entry['number']}: "
        + ", ".join(f"{change['card']} ({change['change']})" for change in entry["changes"])
    )


@app.command()
def decide(
    proposal: Number,
    cards: Annotated[str, typer.Argument(help="A card, or several joined by commas.")],
    verdict: Literal["adopt", "adopt-with-changes", "reject"],
    by: By,
    reason: Reason,
    file: Annotated[Path | None, typer.Option(help="The card as you changed it.")] = None,
) -> None:
    """Decide a card of a proposal, as the owner."""
    from citeaudit.stock import proposals
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        card_ids = [card.strip() for card in cards.split(",")]
        for entry in proposals.decide(desk.stock, proposal, card_ids, verdict, by=by, reason=reason, edited=file):
            _say(f"Recorded as entry {entry['number']}.")


@app.command()
def edition(
    off_cycle: Annotated[bool, typer.Option("--off-cycle", help="Cut one besides the day's. It is marked.")] = False,
    reason: Annotated[str, typer.Option(help="Why it cannot wait until tomorrow.")] = "",
) -> None:
    """Build if anything has changed, and freeze the report, numbers.json, cards and ledger in editions/."""
    from citeaudit.workflows.session import open_session
    from citeaudit.workflows.stock_desk import cut_edition

    if off_cycle != bool(reason.strip()):
        raise UserError("--off-cycle and --reason go together. Give both, or neither.")
    with open_session() as session:
        cut_edition(session, reason.strip() or None)


@app.command()
def verify() -> None:
    """Detect any change to an edition or to the ledger."""
    from citeaudit.core.study import Study
    from citeaudit.workflows import stock_desk

    stock_desk.verify(Study.here(of_any_version=True))


@app.command()
def restore() -> None:
    """Restore a damaged or lost ledger from the last edition. What it replaces is kept."""
    from citeaudit.workflows import stock_desk, stock_recovery
    from citeaudit.workflows.session import open_session

    with open_session() as session:
        stock_recovery.restore(session.study)
        stock_desk.verify(session.study)


@app.command()
def compare(question: str, model: Model, yes: flag.Yes = False, dry_run: flag.DryRun = False) -> None:
    """Ask one model with the stock, without it and with web search, and show the first two blind."""
    from citeaudit.stock.comparison import plan
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        export, engine, pay = desk.export().text, desk.model(model), desk.pay("compare", yes, dry_run)
        if dry_run:
            pay(plan(question, export, engine))
            return
        number = desk.comparisons.start(question, export, engine, pay)
        arms = desk.comparisons.blind_arms(number)
    _say(
        f"X\n{arms['X']}\n\nY\n{arms['Y']}\n\nThis is comparison {number}. Next: citeaudit stock prefer"
        f" {number} X|Y|neither"
    )


@app.command()
def prefer(comparison: Number, better: Literal["X", "Y", "neither"], by: By, reason: Reason) -> None:
    """Record the owner's verdict on a blind comparison."""
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        desk.comparisons.record_verdict(comparison, better, by=by, reason=reason)
    _say(f"Recorded. Next: citeaudit stock unseal {comparison}")


@app.command()
def unseal(comparison: Number) -> None:
    """Open a comparison's seal, after the verdict, and show the web-search arm."""
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        opening = desk.comparisons.open(comparison)
    _say(f"{opening['with_stock']} had the stock.")
    for name, arm in sorted(opening["arms"].items()):
        _say(f"{name}: {arm['tokens'] or 'unknown'} tokens, {arm['seconds']:.1f} s")
    _say(f"\nWith web search\n{opening['arms']['search']['text']}")


@app.command()
def stranger(model: Model, yes: flag.Yes = False, dry_run: flag.DryRun = False) -> None:
    """Give a model only the last export, ask for one card to attack, and check its quotation."""
    from citeaudit.stock import reviews
    from citeaudit.workflows.stock_desk import open_desk

    with open_desk() as desk:
        entry = reviews.ask_stranger(desk.stock, desk.export(), desk.model(model), desk.pay("compare", yes, dry_run))
    quotation = "quoted verbatim" if entry["is_verbatim"] else "misquoted"
    _say(f"{entry['card']}: {entry['reason']}\nIts condition was {quotation}.")
