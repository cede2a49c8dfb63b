"""What the stock's commands need from a study: its cards, a model to call, and the last export."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from citeaudit import terminal
from citeaudit.errors import UserError
from citeaudit.publishing import title_of
from citeaudit.session import Session, open_session
from citeaudit.settings import Engine
from citeaudit.stages import Spending
from citeaudit.study import Study
from ingest.engines.client import Job
from ingest.stock.comparison import Comparisons
from ingest.stock.landing import is_built, land_stock
from ingest.stock.ledger import read_ledger
from ingest.stock.reviews import Pay
from ingest.stock.stock import Stock
from publish import editions
from publish.marts import open_marts


@dataclass(frozen=True)
class Desk:
    session: Session
    stock: Stock

    @property
    def comparisons(self) -> Comparisons:
        return Comparisons(self.stock, self.session.study.state / "sealed")

    def model(self, name: str) -> Engine:
        settings = self.session.settings
        models = {engine.name: engine for engine in (*settings.engines, *settings.judges, *settings.reviewers)}
        if name not in models:
            raise UserError(
                f"study.yml has no model called {name}. Add it under `reviewers`, or use {', '.join(models)}."
            )
        return models[name]

    def pay(self, stage: str, *, is_confirmed: bool) -> Pay:
        stages = self.session.real_stages()

        def call(jobs: list[Job]) -> None:
            if client := stages.confirm(stage, jobs, stages.latest_snapshot(), Spending(is_confirmed)):
                client.run("Asking", jobs)

        return call

    def export(self) -> str:
        if not (cut := editions.series(self.session.study, is_fictional=False)):
            raise UserError("The model reads the last edition's export, and there is none. Run `make edition`.")
        return (cut[-1] / "llms-full.txt").read_text(encoding="utf-8")


@contextmanager
def open_desk() -> Iterator[Desk]:
    """For acts that add to the ledger. The example's stock is not the user's to add to."""
    with open_session() as session:
        yield Desk(session, Stock.read(session.study.stock(is_example=False)))


def bring_up_to_date(session: Session) -> None:
    """Builds again if a card or the ledger has changed since the last build. A failed build is refused."""
    with open_marts(session.study):
        pass
    with session.store.connect() as connection:
        land_stock(session.study, connection)
        is_current = is_built(connection)
    if not is_current:
        session.dbt.build()


def print_status(session: Session) -> None:
    bring_up_to_date(session)
    with open_marts(session.study) as marts:
        cards = marts.rows("from stock_cards order by card_type, card_id")
        findings = marts.rows("from stock_findings where status = 'open' order by entry_number")
        stock = Stock.read(session.study.stock(marts.is_fictional))
        title = "Cards of the fictional example" if stock.folder != session.study.root / "stock" else "Cards"
    if not cards:
        terminal.say("This study has no cards. Start one with `citeaudit stock new`.")
        return
    columns = ("card_id", "card_type", "standing", "check_status")
    terminal.table(title, ("card", "type", "standing", "check"), ([card[name] for name in columns] for card in cards))
    for card in cards:
        if card["standing"] in ("fallen", "unverified"):
            terminal.say(f"{card['card_id']} is {card['standing']}: {card['anchor_finding']}")
        for path in card["fallen_paths"] if card["standing"] == "undermined" else ():
            terminal.say(f"{card['card_id']} is undermined: {path}")
    for finding in findings:
        terminal.say(
            f"Open finding {finding['entry_number']} on {finding['card_id']} ({finding['verdict']}):"
            f" {finding['reason']}"
        )
    for proposal in stock.following("proposal"):
        for change in proposal["changes"]:
            if not stock.following("decision", proposal=proposal["number"], card=change["card"]):
                terminal.say(f"Undecided in proposal {proposal['number']}: {change['card']} ({change['change']})")


def cut_edition(session: Session, off_cycle_reason: str | None) -> None:
    bring_up_to_date(session)
    study = session.study
    with open_marts(study) as marts:
        folder = study.stock(marts.is_fictional)
        path, digest = editions.cut(study, marts, title_of(study, marts), folder, read_ledger(folder), off_cycle_reason)
    terminal.say(f"Cut {path.relative_to(study.root)}; open its index.html. Its manifest's SHA-256 is {digest}")


def verify(study: Study) -> None:
    entries = read_ledger(study.stock(is_example=False))
    if faults := editions.faults(study):
        raise UserError(
            "\n".join(["Something that was handed over has changed. Restore it from git or a copy.", *faults])
        )
    cut = len(editions.series(study, is_fictional=False) + editions.series(study, is_fictional=True))
    terminal.say(
        f"Unchanged: {terminal.count(cut, 'edition')}, and {terminal.count(len(entries), 'line')} of the ledger."
    )
