"""The free check before spending, and keeping one engine's trouble from stopping the rest."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date

from citeaudit.core import terminal
from citeaudit.core.errors import EngineError
from citeaudit.ingest.engines.advice import advice
from citeaudit.ingest.engines.client import Client, Job
from citeaudit.ingest.engines.listings import Listing, fetch_listings

# What a request can do without. Dropping a tool or a schema would change what is measured.
_DISPENSABLE = frozenset({"temperature"})


def check(client: Client, jobs: list[Job], *, is_dry_run: bool) -> dict[str, Listing]:
    """Returns the listings by engine. Changes `jobs`: what could only fail is taken out, and the rest is fitted."""
    engines = {job.engine.name: job.engine for job in jobs}
    listings = fetch_listings(engines.values(), client.settings, client.outside)
    unchecked = defaultdict(list)
    for name, listing in listings.items():
        if listing.failure:
            client.halt_engine(engines[name], listing.failure)
            continue
        # Outside a dry run, a missing key is an error of its own.
        if listing.unchecked and (is_dry_run or not client.settings.missing_keys([engines[name]])):
            unchecked[listing.unchecked].append(name)
        if listing.retires_on:
            _warn_of_retirement(name, listing.retires_on, client.outside.now().date())
        if listing.parameters and (lacks := _DISPENSABLE - listing.parameters):
            engines[name] = engines[name].without(lacks)
            if engines[name].temperature is not None:
                terminal.note(f"{name} takes no temperature, so none is sent.")
    for reason, names in unchecked.items():
        terminal.note(f"The free check of {', '.join(names)} could not be completed: {reason}. Going on.")
    reasons = "\n".join(dict.fromkeys(client.halted.values()))
    jobs[:] = [replace(job, engine=engines[job.engine.name]) for job in jobs if job.engine.name not in client.halted]
    if reasons and not jobs and not is_dry_run:
        raise EngineError(f"{reasons} No paid call was made to {' or '.join(engines)}.")
    if reasons:
        terminal.warn(f"Leaving out {', '.join(client.halted)}. {reasons}")
    return listings


def check_judges(client: Client) -> dict[str, Listing]:
    """Before the questions are paid for, so that a judge's trouble is not found only at the end."""
    settings = client.settings
    judges = [judge for judge in settings.judges if not settings.is_local(judge)]
    listings = fetch_listings(judges, settings, client.outside)
    for judge in judges:
        if failure := listings[judge.name].failure:
            terminal.warn(f"{judge.name} will not judge. {advice(failure, judge, settings, client.store.study)}")
    return listings


def _warn_of_retirement(name: str, day: date, today: date) -> None:
    when = f"retires on {day}" if day >= today else f"was due to retire on {day}"
    terminal.warn(f"{name} {when}. Choose a successor in study.yml if the study is to outlast it.")


@dataclass
class Troubles:
    """What the user must change, held until the work that can be done is done."""

    messages: list[str] = field(default_factory=list)

    @contextmanager
    def held(self) -> Iterator[None]:
        try:
            yield
        except EngineError as error:
            self.messages.append(str(error))

    def raise_any(self) -> None:
        messages, self.messages = self.messages, []
        if messages:
            raise EngineError("\n".join(messages))

    @contextmanager
    def raised_at_the_end(self) -> Iterator["Troubles"]:
        try:
            yield self
        except BaseException:
            # Another error must not hide them.
            for message in self.messages:
                terminal.warn(message)
            raise
        self.raise_any()
