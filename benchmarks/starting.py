"""The first thing that a user waits for."""

import re
import sys
from pathlib import Path

from benchmarks.timing import row, timed
from tests.harness.lab import Lab


def example(folder: Path, _: Path) -> None:
    lab = Lab.create(folder, with_companies=True)
    whole = timed(lab, "make").seconds
    # From scratch too: `make` had no parse of the project to start from.
    (lab.root / "target" / "partial_parse.msgpack").unlink()
    cold, warm = (timed(lab, "dbt", "build").seconds for _ in range(2))
    again = timed(lab, "make").seconds
    row("first `make` of the example", f"{whole:.1f} s, first `dbt build` {cold:.1f} s", whole / cold, 2)
    row("later `make` of the example", f"{again:.1f} s, later `dbt build` {warm:.1f} s", again / warm, 2)
    imports = lab.run(sys.executable, "-X", "importtime", "-m", "citeaudit", "--help").stderr
    loaded = set(re.findall(r"(?m)\| +(dbt|duckdb)$", imports))
    row(
        "`citeaudit --help`, of dbt and DuckDB",
        f"{timed(lab, 'citeaudit', '--help').seconds:.2f} s",
        len(loaded),
        0,
        " loaded",
    )
