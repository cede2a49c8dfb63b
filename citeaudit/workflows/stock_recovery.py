"""Brings the ledger and the editions back into step, after a killed cut or a damaged ledger."""

import shutil

from citeaudit.core import terminal
from citeaudit.core.errors import UserError
from citeaudit.core.ids import utc_now
from citeaudit.core.study import Study
from citeaudit.publish import editions
from citeaudit.stock import ledger


def settle(study: Study, *, needs_receipt: bool = False) -> None:
    """Clears what a killed command left, and gives the last edition the ledger's line that it lacks."""
    folder = study.stock(is_example=False)
    editions.remove_drafts(study)
    ledger.finish_writing(folder)
    last = editions.unrecorded(study, ledger.read_ledger(folder))
    if not last or (needs_receipt and not editions.is_as_cut(study, last)):
        return
    [entry] = ledger.append(folder, [editions.entry_of(last) | {"is_recorded_late": True}])
    if editions.is_as_cut(study, last):
        terminal.note(f"The ledger lacked its line for editions/{last.name}, and now has it.")
    else:
        terminal.warn(
            f"The ledger lacked its line for editions/{last.name}, and now has it. Nothing here shows that the edition"
            f" is as it was cut, so compare its manifest's SHA-256 with the one you published: {entry['manifest']}"
        )


def restore(study: Study) -> None:
    """A ledger that is sound, and begins with the last edition's, is kept."""
    folder, last = study.stock(is_example=False), next(reversed(editions.series(study, is_fictional=False)), None)
    path = folder / "ledger.jsonl"
    present, published = path.read_bytes() if path.exists() else b"", editions.ledger_of(last) if last else b""
    try:
        ledger.read_ledger(folder)
        is_sound = present.startswith(published)
    except UserError:
        is_sound = False
    if not is_sound:
        if not last:
            raise UserError(
                "There is no edition to restore the ledger from. Restore it from git, or start it afresh by moving"
                " ledger.jsonl and ledger.head out of stock/."
            )
        if faults := editions.faults_of(last):
            raise UserError(f"The last edition must be mended first. {faults[0]} {editions.IF_NO_COPY}")
        if editions.is_as_cut(study, last) is False:
            raise UserError(
                f"editions/{last.name} is not the one that was cut here. Restore it first. {editions.IF_NO_COPY}"
            )
        if later := set(present.splitlines()) - set(published.splitlines()):
            aside = study.state / "replaced" / f"ledger-{utc_now():%Y%m%dT%H%M%S%f}.jsonl"
            aside.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, aside)
            terminal.warn(
                f"The edition lacks {terminal.count(len(later), 'line')} of the ledger that was here, now kept as"
                f" {aside.relative_to(study.root)}. Record again any check or decision that came after the edition."
            )
        folder.mkdir(exist_ok=True)
        ledger.write(folder, published)
        terminal.say(f"Restored the ledger from editions/{last.name}.")
    settle(study)
