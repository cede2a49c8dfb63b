import os
import runpy
from pathlib import Path

import pytest
from filelock import FileLock

from tests.harness.chromium import CHROMIUM, offline_browser
from tests.harness.lab import Lab, clean_environment

GUARD = Path(__file__).with_name("loopback_only")
# A test that uses one of these, directly or through another fixture, starts dbt or a browser.
SLOW_FIXTURES = {"new_lab", "visit"}
LONGEST_FILES = ("test_example", "test_stock", "test_resuming", "test_judge", "test_fetching")


def pytest_configure():
    runpy.run_path(str(GUARD / "sitecustomize.py"))
    environment = clean_environment() | {"PYTHONPATH": str(GUARD)}
    os.environ.clear()
    os.environ.update(environment)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what is slow, and starts the longest files first, so that neither worker finishes long after the other."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: item.path.stem not in LONGEST_FILES)


@pytest.fixture(scope="session")
def new_lab(tmp_path_factory):
    """Makes studies that share one parse of the project, among all workers."""
    base = tmp_path_factory.getbasetemp()
    template = Lab((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "template")
    with FileLock(f"{template.root}.lock"):
        if not template.root.exists():
            Lab.create(template.root).run("dbt", "parse")

    def create(**options):
        # The space is on purpose: every test also shows that such paths work.
        return Lab.create(tmp_path_factory.mktemp("lab") / "my study", like=template, **options)

    return create


@pytest.fixture
def lab(request, tmp_path_factory):
    """An empty study. A test that starts dbt in it must be marked `slow`, and is then lent the shared parse."""
    if request.node.get_closest_marker("slow"):
        return request.getfixturevalue("new_lab")()
    return Lab.create(tmp_path_factory.mktemp("lab") / "my study")


@pytest.fixture(scope="module")
def visit():
    """Opens a file in Chromium, and fails on any console error or network request."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    problems = []
    with offline_browser() as browser:

        def open_page(path, fragment="", width=1200):
            page = browser.new_page(offline=True, viewport={"width": width, "height": 900})
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on("dialog", lambda dialog: (problems.append("a script ran"), dialog.dismiss()))
            page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
            page.goto(path.as_uri() + fragment)
            page.problems = problems
            return page

        yield open_page
    assert problems == []
