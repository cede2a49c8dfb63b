"""Makes a study from the project that this version ships, and brings an older study up to it."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import yaml

from citeaudit.core import yaml_files
from citeaudit.core.errors import UserError
from citeaudit.core.ids import utc_now
from citeaudit.core.study import SHIPPED, Study
from citeaudit.core.text_files import read_text

# What citeaudit ships under these names is its own, and an upgrade replaces it. Every other file is the user's.
_OURS = (
    *("models/staging", "models/intermediate", "models/queues", "models/marts", "macros", "tests/dbt"),
    *("seeds/reference", "seeds/seeds.yml", "profiles.yml", "dbt_project.yml"),
)
# Lists those files in a study, so that an upgrade can tell one that is no longer shipped from one of the user's.
SHIPPED_LIST = ".citeaudit-files"
# Git must not change the line ends of files whose hashes are recorded.
_GIT_ATTRIBUTES = "stock/** -text\neditions/** -text\n"


def init(folder: Path, *, with_companies: bool = False) -> Study:
    taken = [*_OURS, "study.yml", "Makefile", *_user_seeds()]
    if folder.is_file() or any((folder / name).exists() for name in taken):
        raise UserError(f"{folder} already holds a study or files like one. Choose a new folder, or see `upgrade`.")
    _install(folder, with_companies=with_companies)
    shutil.copyfile(SHIPPED / "study.yml", folder / "study.yml")
    _add_lines(folder / ".gitignore", read_text(SHIPPED / ".gitignore"))
    _add_lines(folder / ".gitattributes", _GIT_ATTRIBUTES)
    return Study(folder.resolve())


def upgrade(study: Study) -> Path:
    """Returns the folder that holds what was replaced."""
    if study.root == SHIPPED:
        raise UserError("This study is citeaudit's own checkout. Upgrade it with `git pull`.")
    own_vars = yaml_files.parse(read_text(study.root / "dbt_project.yml"), "dbt_project.yml").get("vars") or {}
    replaced = study.state / "replaced" / f"{utc_now():%Y%m%dT%H%M%S%f}"
    listed = study.root / SHIPPED_LIST
    ours = {*_files(SHIPPED), *(read_text(listed).splitlines() if listed.exists() else ())}
    for name in (*ours.intersection(_files(study.root)), "Makefile"):
        if (study.root / name).exists():
            (replaced / name).parent.mkdir(parents=True, exist_ok=True)
            (study.root / name).rename(replaced / name)
    _install(study.root, with_companies=False)
    set_vars(study, own_vars)
    return replaced


def set_vars(study: Study, values: dict[str, object]) -> None:
    """Edits lines, so that the comments stay. `vars` is the file's last block, with one line for each."""
    path = study.root / "dbt_project.yml"
    head, _, block = read_text(path).partition("\nvars:\n")
    current = yaml.safe_load(block)
    for name, value in values.items():
        line = f"  {name}: {yaml.safe_dump([value], default_flow_style=True, width=10**6, allow_unicode=True)[1:-2]}"
        if name not in current:
            block += line + "\n"
        elif current[name] != value:
            block = re.sub(rf"(?m)^  {re.escape(name)}:.*$", line.replace("\\", "\\\\"), block)
    path.write_text(f"{head}\nvars:\n{block}", encoding="utf-8")


def _user_seeds() -> list[str]:
    return [f"seeds/{path.name}" for path in sorted((SHIPPED / "seeds").glob("*.csv"))]


def _files(root: Path) -> list[str]:
    paths = (path for name in _OURS for path in (root / name, *(root / name).rglob("*")) if path.is_file())
    return sorted(path.relative_to(root).as_posix() for path in paths if path.parent.name != "__pycache__")


def _install(folder: Path, *, with_companies: bool) -> None:
    """Writes citeaudit's own files, and any seed that is not there."""
    ours = _files(SHIPPED)
    for name in (*ours, *(seed for seed in _user_seeds() if not (folder / seed).exists())):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name == "seeds/companies.csv" and not with_companies:
            (folder / name).write_text(read_text(SHIPPED / name).partition("\n")[0] + "\n", encoding="utf-8")
        else:
            shutil.copyfile(SHIPPED / name, folder / name)
    (folder / SHIPPED_LIST).write_text("".join(f"{name}\n" for name in ours), encoding="utf-8")
    _write_makefile(folder)


def _add_lines(path: Path, text: str) -> None:
    """Keeps what the file already says."""
    present = path.read_bytes() if path.exists() else b""
    missing = [line + b"\n" for line in text.encode().splitlines() if line not in present.splitlines()]
    path.write_bytes(present + (b"\n" if present and not present.endswith(b"\n") else b"") + b"".join(missing))


def _write_makefile(folder: Path) -> None:
    """Where citeaudit is not on the PATH, as under cron, make uses the one that made the study."""
    fallback = f"{shlex.quote(sys.executable)} -m citeaudit".replace("$", "$$").replace("#", r"\#")
    command = f"INSTALLED := {fallback}\nCITEAUDIT ?= $(if $(shell command -v citeaudit),citeaudit,$(INSTALLED))"
    targets = read_text(SHIPPED / "study.mk").replace("CITEAUDIT ?= citeaudit", command)
    (folder / "Makefile").write_text(targets, encoding="utf-8")
