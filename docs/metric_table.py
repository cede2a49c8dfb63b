"""Writes the table of metrics in method.md from its seeds. `make metric-table` runs this."""

import csv
from collections.abc import Iterator
from pathlib import Path

METHOD = Path(__file__).with_name("method.md")
SEEDS = Path(__file__).parents[1] / "seeds" / "reference"
START = "<!-- `make metric-table` writes this table from seeds/reference/. -->\n"
END = "<!-- End of the written table. -->\n"
# These metrics are repeated for each rung, under its suffix.
BY_RUNG = ("pair_pass", "readable_pass", "chance_pass")


def _read(seed: str) -> list[dict[str, str]]:
    with (SEEDS / f"{seed}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _metrics() -> Iterator[dict[str, str]]:
    for row in _read("metrics"):
        yield row
        for rung in _read("rungs") if row["metric"] in BY_RUNG else ():
            if rung["suffix"]:
                counts = f"As {row['metric']}, with this check: {rung['passes_if']}"
                yield row | {"metric": row["metric"] + rung["suffix"], "counts": counts}


def with_current_table(page: str) -> str:
    rows = ["| `{metric}` | {unit} | {counts} | {among} |".format(**row) for row in _metrics()]
    table = "\n".join(["| Metric | Unit | Counts | Among |", "|---|---|---|---|", *rows])
    return f"{page[: page.index(START)]}{START}\n{table}\n\n{page[page.index(END) :]}"


if __name__ == "__main__":
    METHOD.write_text(with_current_table(METHOD.read_text(encoding="utf-8")), encoding="utf-8")
