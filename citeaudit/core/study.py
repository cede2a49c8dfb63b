"""Where things are in a study folder."""

from dataclasses import dataclass
from pathlib import Path

from citeaudit.core.errors import UserError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the dbt project inside the package; in a checkout it is the checkout.
SHIPPED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
EXAMPLE = SHIPPED / "example"


@dataclass(frozen=True)
class Study:
    root: Path

    @classmethod
    def here(cls) -> "Study":
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "study.yml").is_file() and (folder / "dbt_project.yml").is_file():
                return cls(folder)
        raise UserError("This folder is not a study: it has no study.yml. Change to one, or run `citeaudit init DIR`.")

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
        return EXAMPLE / "stock" if is_example and not any(own.glob("*.md")) else own
