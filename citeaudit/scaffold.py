"""Makes a study from the project that this version ships, and brings an older study up to it."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import yaml

from citeaudit import yaml_files
from citeaudit.errors import UserError
from citeaudit.ids import utc_now
from citeaudit.study import SHIPPED, Study
from citeaudit.text_files import read_text

# These belong to citeaudit, and an upgrade replaces them. Everything else in a study is the user's.
_OURS = (
    *("models/staging", "models/intermediate", "models/queues", "models/marts", "macros", "tests/dbt"),
    *("seeds/reference", "seeds/seeds.yml", "profiles.yml", "dbt_project.yml"),
)
# Git must not change the line ends of files whose hashes are recorded.
_GIT_ATTRIBUTES = "stock/** -text\neditions/** -text\n"


def init(folder: Path, *, with_companies: bool = False) -> Study:
    shipped = [*_OURS, "study.yml", ".gitignore", *_user_seeds()]
    if folder.is_file() or any((folder / name).exists() for name in [*shipped, "Makefile"] if name != ".gitignore"):
        raise UserError(f"{folder} already holds a study or files like one. Choose a new folder, or see `upgrade`.")
    for name in shipped:
        if not (folder / name).exists():
            _copy(name, folder)
    if not (folder / ".gitattributes").exists():
        (folder / ".gitattributes").write_text(_GIT_ATTRIBUTES)
    _write_makefile(folder)
    if not with_companies:
        companies = folder / "seeds" / "companies.csv"
        companies.write_text(read_text(companies).partition("\n")[0] + "\n", encoding="utf-8")
    return Study(folder.resolve())


def upgrade(study: Study) -> Path:
    """Returns the folder that holds what was replaced."""
    if study.root == SHIPPED:
        raise UserError("This study is citeaudit's own checkout. Upgrade it with `git pull`.")
    own_vars = yaml_files.parse(read_text(study.root / "dbt_project.yml"), "dbt_project.yml").get("vars") or {}
    replaced = study.state / "replaced" / f"{utc_now():%Y%m%dT%H%M%S%f}"
    for name in (*_OURS, "Makefile"):
        if (study.root / name).exists():
            (replaced / name).parent.mkdir(parents=True, exist_ok=True)
            (study.root / name).rename(replaced / name)
    for name in (*_OURS, *_user_seeds()):
        if not (study.root / name).exists():
            _copy(name, study.root)
    _write_makefile(study.root)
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


def _copy(name: str, folder: Path) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    if (SHIPPED / name).is_dir():
        shutil.copytree(SHIPPED / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copyfile(SHIPPED / name, folder / name)


def _write_makefile(folder: Path) -> None:
    """Where citeaudit is not on the PATH, as under cron, make uses the one that made the study."""
    fallback = f"{shlex.quote(sys.executable)} -m citeaudit".replace("$", "$$").replace("#", r"\#")
    command = f"INSTALLED := {fallback}\nCITEAUDIT ?= $(if $(shell command -v citeaudit),citeaudit,$(INSTALLED))"
    targets = read_text(SHIPPED / "study.mk").replace("CITEAUDIT ?= citeaudit", command)
    (folder / "Makefile").write_text(targets, encoding="utf-8")
