"""An edition is a folder that is never edited, with a manifest of hashes. The ledger keeps each manifest's hash."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from citeaudit.core import files
from citeaudit.core.errors import UserError
from citeaudit.core.ids import utc_now
from citeaudit.core.study import Study
from citeaudit.publish import site
from citeaudit.publish.marts import Marts
from citeaudit.publish.report import render_report

FORMAT_VERSION = 1
_FICTIONAL = "fictional-"
_SEALS = ("manifest.json", "manifest.sha256")
_RESTORE = "Restore it from git or a copy."
_OFF_CYCLE = '`citeaudit stock edition --off-cycle --reason "..."`'
IF_NO_COPY = f"If an edition cannot be restored, move it out of editions/ and publish its loss with {_OFF_CYCLE}."

Ledger = list[dict[str, Any]]


def series(study: Study, *, is_fictional: bool) -> list[Path]:
    """Oldest first. The example's editions are a series of their own, and never use up a real one's day."""
    pattern = f"{_FICTIONAL * is_fictional}[0-9][0-9][0-9][0-9]-*"
    return sorted((path for path in study.editions.glob(pattern) if path.is_dir()), key=lambda p: (_number(p), p))


def next_name(study: Study, ledger: Ledger, *, is_fictional: bool, is_off_cycle: bool) -> str:
    """Refuses if no edition may be cut now. One that is off-cycle may follow a lost one, and says so."""
    if found := _damage(study, ledger):
        raise UserError(f"No edition can follow one that has changed. {found[0]} {IF_NO_COPY}")
    if not (is_fictional or is_off_cycle) and (lost := _lost(study, ledger)):
        raise UserError(_missing(lost[0]))
    today = f"{_FICTIONAL * is_fictional}{utc_now():%Y-%m-%d}"
    names = _names(study, ledger, is_fictional)
    if is_off_cycle:
        return f"{today}-off-cycle-{sum(name.startswith(today) for name in names) + 1:02}"
    if today in names:
        raise UserError(f"editions/{today} was cut today. Wait until tomorrow (UTC), or run {_OFF_CYCLE}.")
    return today


def cut(
    study: Study, marts: Marts, name: str, title: str, stock: Path, ledger: Ledger, off_cycle_reason: str | None
) -> dict[str, Any]:
    """Returns what the ledger is to record of it."""
    earlier = series(study, is_fictional=marts.is_fictional)
    lost = [] if marts.is_fictional else _lost(study, ledger)
    about = {
        "format_version": FORMAT_VERSION,
        "edition": name,
        "number": len(_names(study, ledger, marts.is_fictional)) + 1,
        "title": title,
        "cut_at": utc_now().isoformat(timespec="seconds"),
        "off_cycle_reason": off_cycle_reason,
        "lost": lost,
        "is_fictional": marts.is_fictional,
        "build_id": marts.build_id,
        "previous": earlier[-1].name if earlier else None,
        "previous_manifest": _hash(earlier[-1] / "manifest.json") if earlier else None,
    }
    if (study.editions / name).exists():
        raise UserError(f"editions/{name} is already there, and an edition is never written twice.")
    with files.whole(study.editions / name) as draft:
        draft.mkdir()
        cards = (path for path in stock.glob("*.md") if files.is_card(path) or path.name == "README.md")
        for path in (*cards, *stock.glob("ledger.jsonl"), *stock.glob("ledger.head")):
            (draft / "stock").mkdir(exist_ok=True)
            shutil.copyfile(path, draft / "stock" / path.name)
        shutil.copyfile(study.numbers_file, draft / "numbers.json")
        pages = site.render(site.export(marts, about, ledger, earlier[-1] if earlier else None))
        for relative, text in (pages | {"report.html": render_report(marts, title, None, edition=name)}).items():
            (draft / relative).parent.mkdir(exist_ok=True)
            (draft / relative).write_bytes(text.encode("utf-8", "replace"))
        hashes = {file: digest for file, digest in _hashes(draft).items() if not files.is_clutter(draft / file)}
        (draft / "manifest.json").write_bytes(json.dumps(about | {"files": hashes}, indent=2).encode())
        (draft / "manifest.sha256").write_bytes(_seal(draft))
        files.write_text(_receipt(study, name), _hash(draft / "manifest.json"))
    return entry_of(study.editions / name)


def manifest_of(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_bytes())
    return manifest


def entry_of(folder: Path) -> dict[str, Any]:
    digest = _hash(folder / "manifest.json")
    return {"kind": "edition", "edition": folder.name, "manifest": digest, "lost": manifest_of(folder)["lost"]}


def ledger_of(folder: Path) -> bytes:
    return _bytes(folder / "stock" / "ledger.jsonl")


def unrecorded(study: Study, ledger: Ledger) -> Path | None:
    """The last edition, if it is sound and follows the one before, and the ledger lacks only its line.

    A killed cut leaves it so. So does restoring the ledger from it, since no edition can hold its own hash.
    """
    last, recorded = next(reversed(series(study, is_fictional=False)), None), _recorded(ledger)
    if not last or last.name in recorded or faults_of(last):
        return None
    manifest = manifest_of(last)
    follows = manifest["previous_manifest"] in (None, *recorded.values()) and manifest["number"] == len(recorded) + 1
    is_same_ledger = _bytes(study.root / "stock" / "ledger.jsonl").startswith(ledger_of(last))
    return last if follows and is_same_ledger and is_as_cut(study, last) is not False else None


def is_as_cut(study: Study, folder: Path) -> bool | None:
    """Unknown if it was cut in another copy of the study, or by a version that kept no receipt."""
    receipt = _bytes(_receipt(study, folder.name)).decode(errors="replace")
    return receipt == _hash(folder / "manifest.json") if receipt else None


def _receipt(study: Study, name: str) -> Path:
    """The manifest's hash, kept apart from the ledger, and written before the edition takes its name."""
    return study.state / "editions" / f"{name}.sha256"


def remove_drafts(study: Study) -> None:
    """Those of killed cuts. The caller holds the study's lock."""
    for prefix in (files.DRAFT_PREFIX, ".draft-"):
        for draft in study.editions.glob(f"{prefix}*"):
            shutil.rmtree(draft, ignore_errors=True)


def clutter(study: Study) -> list[str]:
    """What verifying passes over."""
    folders = (*series(study, is_fictional=False), *series(study, is_fictional=True))
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return [path.relative_to(study.root).as_posix() for path in paths if path.is_file() and files.is_clutter(path)]


def faults(study: Study, ledger: Ledger) -> list[str]:
    """Each with its remedy."""
    return [*map(_missing, _lost(study, ledger)), *_damage(study, ledger)]


def _recorded(ledger: Ledger) -> dict[str, str]:
    return {entry["edition"]: entry["manifest"] for entry in ledger if entry["kind"] == "edition"}


def _names(study: Study, ledger: Ledger, is_fictional: bool) -> set[str]:
    """Of every edition that was cut, whether or not it is still there."""
    return {path.name for path in series(study, is_fictional=is_fictional)} | set(
        () if is_fictional else _recorded(ledger)
    )


def _lost(study: Study, ledger: Ledger) -> list[str]:
    """Those that are gone, and whose loss no later edition has published."""
    admitted = {name for entry in ledger if entry["kind"] == "edition" for name in entry["lost"]}
    return [name for name in _recorded(ledger) if name not in admitted and not (study.editions / name).is_dir()]


def _missing(name: str) -> str:
    return f"editions/{name} is missing. {_RESTORE} If it is lost for good, publish that with {_OFF_CYCLE}."


def _damage(study: Study, ledger: Ledger) -> list[str]:
    real, recorded = series(study, is_fictional=False), _recorded(ledger)
    found = [fault for folder in (*real, *series(study, is_fictional=True)) for fault in faults_of(folder)]
    lines = _bytes(study.root / "stock" / "ledger.jsonl")
    awaited = unrecorded(study, ledger)
    for folder in real:
        place = f"editions/{folder.name}"
        if not lines.startswith(ledger_of(folder)):
            found.append(
                f"stock/ledger.jsonl does not begin with the ledger of {place}. Restore it from git, or run"
                " `citeaudit stock restore`."
            )
        elif folder.name in recorded:
            if recorded[folder.name] != _hash(folder / "manifest.json"):
                found.append(f"{place}/manifest.json is not the one that the ledger records. {_RESTORE}")
        elif is_as_cut(study, folder) is False:
            found.append(f"{place}/manifest.json is not the one that was cut here. {_RESTORE}")
        elif folder != awaited:
            found.append(f"{place} is not in the ledger. If it is no edition of this study, move it out of editions/.")
        elif not is_as_cut(study, folder):
            found.append(
                f"{place} is not in the ledger. If the ledger was restored from it, or its cut broke off, run"
                " `citeaudit stock restore`."
            )
    return found


def faults_of(folder: Path) -> list[str]:
    place = f"editions/{folder.name}"
    if _bytes(folder / "manifest.sha256") != _seal(folder):
        return [f"{place}/manifest.json or manifest.sha256 is changed or missing. {_RESTORE}"]
    manifest, actual = manifest_of(folder), _hashes(folder)
    if manifest["format_version"] > FORMAT_VERSION:
        raise UserError(f"{place} was cut by a newer citeaudit. Install that version.")
    added = (name for name in actual if name not in manifest["files"] and not files.is_clutter(folder / name))
    found = [f"{place}/{name} was added. Remove it." for name in added]
    found += [
        f"{place}/{name} {'has changed' if name in actual else 'is missing'}. {_RESTORE}"
        for name, digest in manifest["files"].items()
        if actual.get(name) != digest
    ]
    if manifest["edition"] != folder.name:
        is_copy = (folder.parent / manifest["edition"]).exists()
        fix = "Move this copy out of editions/" if is_copy else "Give it that name again"
        found.append(f"{place} was cut as {manifest['edition']}. {fix}.")
    return found


def _number(folder: Path) -> int:
    """Names do not give the order, since an off-cycle edition may come before or after its day's."""
    try:
        return int(json.loads(_bytes(folder / "manifest.json"))["number"])
    except (ValueError, KeyError, TypeError):
        return 0


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _hash(path: Path) -> str:
    return hashlib.sha256(_bytes(path)).hexdigest()


def _seal(folder: Path) -> bytes:
    """In the form that `sha256sum --check` reads."""
    return f"{_hash(folder / 'manifest.json')}  manifest.json\n".encode()


def _hashes(folder: Path) -> dict[str, str]:
    """A link is never followed: what it leads to can change."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: "a link" if path.is_symlink() else _hash(path)
        for name, path in paths.items()
        if path.is_symlink() or not (path.is_dir() or name in _SEALS)
    }
