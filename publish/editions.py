"""An edition is a folder that is never edited, with a manifest of hashes that names the edition before it."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from citeaudit.errors import UserError
from citeaudit.ids import utc_now
from citeaudit.study import Study
from publish import site
from publish.marts import Marts
from publish.report import render_report

FORMAT_VERSION = 1
_FICTIONAL = "fictional-"
_SEALS = ("manifest.json", "manifest.sha256")


def series(study: Study, *, is_fictional: bool) -> list[Path]:
    """Oldest first. The example's editions are a series of their own, and never use up a real one's day."""
    pattern = f"{_FICTIONAL * is_fictional}[0-9][0-9][0-9][0-9]-*"
    return sorted(path for path in study.editions.glob(pattern) if path.is_dir())


def cut(
    study: Study, marts: Marts, title: str, stock: Path, ledger: list[dict[str, Any]], off_cycle_reason: str | None
) -> tuple[Path, str]:
    """Returns the edition's folder and its manifest's hash."""
    if found := faults(study):
        raise UserError(f"{found[0]} Restore it before cutting another edition.")
    now, earlier = utc_now(), series(study, is_fictional=marts.is_fictional)
    name = f"{_FICTIONAL * marts.is_fictional}{now:%Y-%m-%d}"
    todays = [path for path in earlier if path.name.startswith(name)]
    if todays and not off_cycle_reason:
        raise UserError(
            f"editions/{todays[-1].name} was cut today. Wait until tomorrow (UTC), or pass --off-cycle --reason."
        )
    name += f"-off-cycle-{len(todays) + 1:02}" if off_cycle_reason else ""
    about = {
        "format_version": FORMAT_VERSION,
        "edition": name,
        "title": title,
        "cut_at": now.isoformat(timespec="seconds"),
        "off_cycle_reason": off_cycle_reason,
        "is_fictional": marts.is_fictional,
        "build_id": marts.build_id,
        "previous": earlier[-1].name if earlier else None,
        "previous_manifest": _hash(earlier[-1] / "manifest.json") if earlier else None,
    }
    study.editions.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=study.editions, prefix=".draft-") as scratch:
        draft = Path(scratch) / name
        draft.mkdir()
        for path in (*stock.glob("*.md"), *stock.glob("ledger.jsonl"), *stock.glob("ledger.head")):
            (draft / "stock").mkdir(exist_ok=True)
            shutil.copyfile(path, draft / "stock" / path.name)
        shutil.copyfile(study.numbers_file, draft / "numbers.json")
        files = site.render(site.export(marts, about, ledger, earlier[-1] if earlier else None))
        for relative, text in (files | {"report.html": render_report(marts, title, None)}).items():
            (draft / relative).parent.mkdir(exist_ok=True)
            (draft / relative).write_bytes(text.encode("utf-8", "replace"))
        (draft / "manifest.json").write_bytes(json.dumps(about | {"files": _hashes(draft)}, indent=2).encode())
        (draft / "manifest.sha256").write_bytes(_seal(draft))
        draft.rename(study.editions / name)
    return study.editions / name, _hash(study.editions / name / "manifest.json")


def faults(study: Study) -> list[str]:
    real = series(study, is_fictional=False)
    found = [fault for folder in (*real, *series(study, is_fictional=True)) for fault in _faults_of(folder)]
    ledger = _bytes(study.root / "stock" / "ledger.jsonl")
    for folder in real:
        if not ledger.startswith(_bytes(folder / "stock" / "ledger.jsonl")):
            found.append(f"stock/ledger.jsonl does not begin with the ledger of editions/{folder.name}.")
    return found


def _faults_of(folder: Path) -> list[str]:
    place = f"editions/{folder.name}"
    if _bytes(folder / "manifest.sha256") != _seal(folder):
        return [f"{place}/manifest.json or manifest.sha256 is changed or missing."]
    manifest, actual = json.loads((folder / "manifest.json").read_bytes()), _hashes(folder)
    if manifest["format_version"] > FORMAT_VERSION:
        raise UserError(f"{place} was cut by a newer citeaudit. Install that version.")
    found = [
        f"{place}/{name}"
        f" {'is missing' if name not in actual else 'has changed' if name in manifest['files'] else 'was added'}."
        for name in sorted({*actual, *manifest["files"]})
        if actual.get(name) != manifest["files"].get(name)
    ]
    if manifest["edition"] != folder.name:
        found.append(f"{place} was cut as {manifest['edition']}.")
    if (
        manifest["previous"]
        and _hash(folder.parent / manifest["previous"] / "manifest.json") != manifest["previous_manifest"]
    ):
        found.append(f"editions/{manifest['previous']} is not the edition that {place} follows.")
    return found


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _hash(path: Path) -> str:
    return hashlib.sha256(_bytes(path)).hexdigest()


def _seal(folder: Path) -> bytes:
    """In the form that `sha256sum --check` reads."""
    return f"{_hash(folder / 'manifest.json')}  manifest.json\n".encode()


def _hashes(folder: Path) -> dict[str, str]:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: _hash(path) for name, path in files.items() if name not in _SEALS}
