"""The report's evidence browser, holding as many pairs as it ever does."""

import time
from pathlib import Path

from benchmarks.synthetic import fill
from benchmarks.timing import row
from tests.harness.chromium import CHROMIUM, offline_browser
from tests.harness.lab import Lab

_SEARCH = """words => {
    const field = document.querySelector("#filters [name=search]"), started = performance.now();
    field.value = words;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.offsetHeight;
    return performance.now() - started;
}"""


def evidence(folder: Path, shared: Path) -> None:
    if not CHROMIUM:
        print("       the evidence browser was not timed: Chromium is not on the PATH")
        return
    lab = Lab.create(folder)
    fill(lab, shared, 7)
    lab.citeaudit("build")
    lab.citeaudit("report")
    report = lab.study.output / "report.html"
    with offline_browser() as browser:
        page, started = browser.new_page(offline=True), time.monotonic()
        page.goto(report.as_uri())
        held, opening = page.inner_text("#matching").split()[0], time.monotonic() - started
        slowest = max(page.evaluate(_SEARCH, words) for words in ("s", "starter", "starter firm12", "nothing at all"))
        started = time.monotonic()
        page.fill("#filters [name=search]", "")
        page.get_by_role("link", name="The whole answer").first.click()
        page.locator(".sentence").first.wait_for()
        answering = time.monotonic() - started
    row(f"open a report of {held} pairs", f"{report.stat().st_size / 1e6:.0f} MB", opening, 3, " s")
    row("search its pairs, the slowest of four", "the first search reads them all", slowest, 500, " ms")
    row("open the first whole answer", "it reads them all", answering, 1, " s")
