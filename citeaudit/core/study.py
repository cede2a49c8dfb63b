"""Where things are in a study folder, and whether this version of citeaudit put them there."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from citeaudit.core.errors import UserError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the dbt project inside the package; in a checkout it is the checkout.
SHIPPED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
EXAMPLE = SHIPPED / "example"
# In a study: the fingerprint of the project that it was given, and then the files that are citeaudit's own.
SHIPPED_LIST = ".citeaudit-files"


def project_files(project: Path) -> list[str]:
    """The dbt project that a study is given."""
    paths = (path for folder in ("models", "macros", "seeds", "tests/dbt") for path in (project / folder).rglob("*"))
    kept = (path for path in paths if path.is_file() and path.name[0] != "." and path.parent.name != "__pycache__")
    return sorted(["dbt_project.yml", "profiles.yml", *(path.relative_to(project).as_posix() for path in kept)])


def fingerprint(project: Path) -> str:
    """Of the project as shipped, never of a study's copy, which its user may edit."""
    return f"# project {_digest(project, [*project_files(project), 'study.mk'])}"


def _digest(root: Path, names: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Study:
    root: Path

    @classmethod
    def here(cls, *, of_any_version: bool = False) -> "Study":
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "study.yml").is_file() and (folder / "dbt_project.yml").is_file():
                study = cls(folder)
                if not of_any_version:
                    study.require_current()
                return study
        raise UserError("This folder is not a study: it has no study.yml. Change to one, or run `citeaudit init DIR`.")

    def require_current(self) -> None:
        if self.root.resolve() == SHIPPED or fingerprint(SHIPPED) in self.listed():
            return
        if self.listed() or not (self.root / "citeaudit").is_dir():
            raise UserError("This study's models are from another version of citeaudit. Run `citeaudit upgrade`.")
        # A clone was given nothing, so its source shows its version.
        source = [path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.glob("*/*.py")]
        own = self.root / "citeaudit"
        if not all((own / name).is_file() for name in source) or _digest(own, source) != _digest(_PACKAGE, source):
            raise UserError(
                "This clone is another version than the installed citeaudit. Run `make`, which uses the clone's own,"
                " or make it an ordinary study with `citeaudit upgrade`."
            )

    def listed(self) -> list[str]:
        path = self.root / SHIPPED_LIST
        return path.read_text(encoding="utf-8-sig", errors="replace").splitlines() if path.exists() else []

    @property
    def database(self) -> Path:
        return self.root / "audit.duckdb"

    @property
    def settings_file(self) -> Path:
        return self.root / "study.yml"

    @property
    def seeds(self) -> Path:
        return self.root / "seeds"

    @property
    def output(self) -> Path:
        return self.root / "output"

    @property
    def numbers_file(self) -> Path:
        return self.output / "numbers.json"

    @property
    def editions(self) -> Path:
        return self.root / "editions"

    @property
    def state(self) -> Path:
        """The spool, the ingest lock and the originals of files that citeaudit replaced."""
        return self.root / ".citeaudit"

    def stock(self, is_example: bool) -> Path:
        """The folder of cards. The example's stands in while the database is the example's and the study has none."""
        own = self.root / "stock"
        return EXAMPLE / "stock" if is_example and not any(own.glob("[!.]*.md")) else own
