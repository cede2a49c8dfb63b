"""Writes the table of metrics in method.md from its seed. `make metric-table` runs this."""

import csv
from pathlib import Path

METHOD = Path(__file__).with_name("method.md")
SEED = Path(__file__).parents[1] / "seeds" / "reference" / "metrics.csv"
START = "<!-- `make metric-table` writes this table from seeds/reference/metrics.csv. -->\n"
END = "<!-- End of the written table. -->\n"


def with_current_table(page: str) -> str:
    with SEED.open(encoding="utf-8", newline="") as file:
        rows = ["| `{metric}` | {unit} | {counts} | {among} |".format(**row) for row in csv.DictReader(file)]
    table = "\n".join(["| Metric | Unit | Counts | Among |", "|---|---|---|---|", *rows])
    return f"{page[: page.index(START)]}{START}\n{table}\n\n{page[page.index(END) :]}"


if __name__ == "__main__":
    METHOD.write_text(with_current_table(METHOD.read_text(encoding="utf-8")), encoding="utf-8")
