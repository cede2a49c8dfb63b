"""`dbt build` on an empty study, on one of the published size, at 10 and 100 times that, and on one huge page."""

import time
from pathlib import Path

import duckdb

from benchmarks.synthetic import add_table, fill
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
    empty, study = (_build(folder, shared, scale)[1] for scale in (0, 1))
    _compare("build at the study's size, to an empty build", study, empty, 1.5)


def at_scale(folder: Path, shared: Path) -> None:
    (_, study), (_, ten) = (_build(folder, shared, scale) for scale in (1, 10))
    _compare("build at 10 times, to the study's size", ten, study, 10)
    lab, hundred = _build(folder, shared, 100)
    _compare("build at 100 times, to 10 times", hundred, ten, 10)
    pairs, gigabytes = lab.value("select count(*) from pairs"), lab.study.database.stat().st_size / 1e9
    row("build at 100 times, peak memory", f"{pairs:,} pairs, {gigabytes:.1f} GB on disk", hundred.peak_mb, 4000, " MB")
    fill(lab, shared, 1)
    _compare("build at 100 times after one more snapshot, to the study's size", timed(lab, "dbt", "build"), study, 8)
    lab.add_to_seed("company_aliases", "Firm1,site1.example,")
    _compare("build at 100 times after an alias edit, to the study's size", timed(lab, "dbt", "build"), study, 8)


def _compare(work: str, one: Timing, other: Timing, most: float) -> None:
    """In processor time, which other work on the machine disturbs least."""
    detail = (
        f"{one.cpu_seconds:.0f} s against {other.cpu_seconds:.0f} s of processor time,"
        f" {one.seconds:.0f} s against {other.seconds:.0f} s by the clock, {one.peak_mb:,.0f} MB"
    )
    row(work, detail, one.cpu_seconds / other.cpu_seconds, most)


def long_table(folder: Path, _shared: Path) -> None:
    """In processor time, less that of a short table. Linear gives 1, and quadratic over 3."""
    timings = {}
    for megabytes in (0.1, 5, 15):
        lab = Lab.create(folder / f"{megabytes}MB")
        add_table(lab, megabytes)
        lab.run("dbt", "parse")
        timings[megabytes] = timed(lab, "dbt", "build")
        if lab.value("select count(*) from pairs where page_class = 'live'") != 100:
            raise SystemExit("The generated table is not cited by 100 claims.")
    third, whole = ((timings[size].cpu_seconds - timings[0.1].cpu_seconds) / size for size in (5, 15))
    detail = f"the build takes {timings[15].seconds:.0f} s and {timings[15].peak_mb:,.0f} MB"
    row("a megabyte of a 15 MB table, to one of a 5 MB table", detail, whole / third, 1.5)


def daily_imports(folder: Path, _shared: Path) -> None:
    """The model that picks each snapshot's page, alone, where 500 URLs are cited and imported every day."""
    lab = Lab.create(folder)
    lab.run("dbt", "compile", "--select", "int_scored_pages")
    [model] = (lab.root / "target/compiled").rglob("int_scored_pages.sql")
    seconds = {}
    for days in (90, 360):
        with duckdb.connect() as connection:
            connection.execute(f"""
                attach ':memory:' as audit;
                create schema audit.intermediate;
                create table audit.intermediate.int_citations as
                select date '2026-01-01' + day::integer as snapshot, 'https://site.example/' || page as url
                from range({days}) as days (day), range(500) as pages (page);
                create table audit.intermediate.int_pages as
                select url, snapshot as round_date, 'import' as round_kind, md5(url || snapshot) as page_id,
                    page_id as fetch_id, page_id as content_id, 'live' as page_class, 'readable' as reason,
                    null as partial_reason, false as is_gone, false as is_redirected_to_home, true as has_page_text
                from audit.intermediate.int_citations
            """)
            started = time.process_time()
            connection.execute(f"create table scored as {model.read_text(encoding='utf-8')}")
            seconds[days] = time.process_time() - started
    detail = f"{seconds[360]:.2f} s against {seconds[90]:.2f} s of processor time"
    row("a day of 360 daily imports, to a day of 90", detail, seconds[360] / seconds[90] / 4, 1.5)
