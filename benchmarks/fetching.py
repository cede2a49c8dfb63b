"""Fetching, against lychee, which only reads each status; and its memory over a long run."""

import csv
import gzip
from pathlib import Path

from benchmarks.sites import Sites, slow_sites
from benchmarks.timing import Timing, row, timed
from tests.harness.lab import Lab


def _real_pages(shared: Path) -> list[bytes]:
    folder = shared / "data" / "pages"
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Set SHARED to the folder that holds data/.")
    with (folder / "labels.csv").open(encoding="utf-8") as file:
        names = [label["file"] for label in csv.DictReader(file) if label["expected_class"] == "live"]
    return [gzip.decompress((folder / name).read_bytes()) for name in names]


def _fetch(folder: Path, sites: Sites, count: int, concurrency: int) -> tuple[Lab, Timing]:
    lab, urls = Lab.create(folder), sites.urls(count)
    lab.bring_in(
        "answers",
        (
            {"engine": "list", "question": str(n), "answer": "A list.", "citations": urls[n : n + 10]}
            for n in range(0, count, 10)
        ),
    )
    sites.first_request.value = 0
    timing = timed(lab, "citeaudit", "fetch", "--allow-private", "--ignore-robots", "--concurrency", concurrency)
    if (stored := lab.value("select count(*) from raw.contents where visible_text != ''")) != count:
        raise SystemExit(f"Only {stored} of {count} pages were stored.")
    return lab, timing


def against_lychee(folder: Path, shared: Path) -> None:
    pages = _real_pages(shared)
    with slow_sites(pages, latency=0.3) as sites:
        for concurrency, most in ((20, 1.1), (100, 1.5)):
            lab, timing = _fetch(folder / str(concurrency), sites, 1000, concurrency)
            start_up, ours = sites.first_request.value - timing.started, timing.ended - sites.first_request.value
            (lab.root / "urls.txt").write_text("\n".join(sites.urls(1000)))
            sites.first_request.value = 0
            theirs = timed(lab, "lychee", "--no-progress", "--max-concurrency", concurrency, "urls.txt").ended
            theirs -= sites.first_request.value
            detail = f"{ours:.1f} s after {start_up:.1f} s of start-up, lychee {theirs:.1f} s"
            row(f"fetch 1,000 pages, {concurrency} at a time", detail, ours / theirs, most)
    sql = "select sum(byte_count), sum(octet_length(gzipped_body)), sum(strlen(visible_text)) from raw.contents"
    sizes = [size / 1e6 for size in (*lab.tuples(sql)[0], lab.study.database.stat().st_size)]
    print(
        "       per 1,000 pages: {:.0f} MB fetched, {:.0f} MB gzipped, {:.0f} MB of text, {:.0f} MB on disk".format(
            *sizes
        )
    )


def memory(folder: Path, shared: Path) -> None:
    with slow_sites(_real_pages(shared), latency=0.01) as sites:
        few, many = (_fetch(folder / str(count), sites, count, 100)[1] for count in (5_000, 50_000))
    row(
        "fetch 50,000 URLs, peak memory",
        f"{few.peak_mb:.0f} MB for 5,000; {many.seconds:.0f} s",
        many.peak_mb,
        1000,
        " MB",
    )
