"""`dbt build` on an empty study, on one of the published size, and at 10 and 100 times that."""

from pathlib import Path

from benchmarks.synthetic import fill
from benchmarks.timing import Timing, row, timed
from tests.harness.lab import Lab


def _build(folder: Path, shared: Path, scale: int) -> tuple[Lab, Timing]:
    """From scratch: nothing is built yet, but the project has been parsed."""
    lab = Lab.create(folder / f"{scale}x")
    fill(lab, shared, scale)
    lab.run("dbt", "parse")
    timing = timed(lab, "dbt", "build")
    if scale and not 0.2 < lab.numbers()["pair_pass.latest.all.all"]["rate"] < 0.9:
        raise SystemExit("The generated study has too few passes or failures to be a fair load.")
    return lab, timing


def at_study_size(folder: Path, shared: Path) -> None:
    empty, study = (_build(folder, shared, scale)[1].seconds for scale in (0, 1))
    row("build at the study's size, to an empty build", f"{study:.1f} s, empty {empty:.1f} s", study / empty, 1.3)


def at_scale(folder: Path, shared: Path) -> None:
    (_, study), (_, ten), (lab, hundred) = (_build(folder, shared, scale) for scale in (1, 10, 100))
    row(
        "build at 10 times, to the study's size",
        f"{ten.seconds:.0f} s, study {study.seconds:.0f} s",
        ten.seconds / study.seconds,
        10,
    )
    row("build at 100 times, to 10 times", f"{hundred.seconds:.0f} s", hundred.seconds / ten.seconds, 10)
    size = (
        f"{lab.value('select count(*) from pairs'):,} pairs, {lab.study.database.stat().st_size / 1e9:.1f} GB on disk"
    )
    row("build at 100 times, to the study's size", size, hundred.seconds / study.seconds, 15)
    row("build at 100 times, peak memory", f"{ten.peak_mb:,.0f} MB at 10 times", hundred.peak_mb, 4000, " MB")
