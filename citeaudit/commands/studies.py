"""Making and upgrading a study."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    tech_companies: Annotated[bool, typer.Option("--tech-companies", help="Start with the 210 companies.")] = False,
) -> None:
    """Make a new, empty study."""
    from citeaudit.building import scaffold
    from citeaudit.core import terminal

    scaffold.init(folder, with_companies=tech_companies)
    terminal.say(
        f"Made a study in {folder}. In it:\n"
        "  to see the fictional example, run `citeaudit run --example`;\n"
        "  to ask, edit study.yml, seeds/companies.csv and seeds/question_templates.csv, and run `make`;\n"
        "  to score answers that you have, run `citeaudit import answers FILE`, and then `make`."
    )


@app.command()
def upgrade() -> None:
    """Give this study the installed version's models. Its seeds, settings, vars, cards, data and own SQL stay."""
    from citeaudit.building import scaffold
    from citeaudit.core import terminal
    from citeaudit.core.study import Study

    study = Study.here()
    replaced = scaffold.upgrade(study).relative_to(study.root)
    terminal.say(f"Upgraded. The files that were replaced are in {replaced}. Run `make build` to rescore.")
