"""Killed ten times, a study ends as an unbroken one."""

import random
import signal
import subprocess
import threading

import pytest

from tests.harness.lab import article
from tests.harness.servers import Response, chat_reply, serving

QUESTIONS, CONCURRENCY = 40, 3


class Killer:
    """A provider and its sites, which kill the running command when a method's requests reach the counts in `kills`."""

    def __init__(self):
        self.kills, self.lock, self.running = {}, threading.Lock(), []

    def respond(self, seen):
        with self.lock:
            due = self.kills.get(seen.method)
            if due and sum(other.method == seen.method for other in self.server.seen) >= due[0]:
                due.pop(0)
                self.running[-1].send_signal(signal.SIGKILL)
        if seen.method == "GET":
            return Response(article(f"Founded in {2000 + len(seen.path) % 3}"), 404 if seen.path.endswith("7") else 200)
        number = seen.json["messages"][0]["content"].split()[1]
        return chat_reply(
            "The company was founded in 2001.[1][2]", [f"{self.server.url}/{name}{number}" for name in ("a", "bb")]
        )


@pytest.fixture(scope="module")
def killer():
    killer = Killer()
    with serving(killer.respond) as killer.server:
        yield killer


@pytest.fixture(scope="module")
def unasked(new_lab, killer):
    lab = new_lab(data_tests=False)
    lab.add_to_seed("extra_questions", *(f"Question {number} ?,,,," for number in range(QUESTIONS)))
    lab.configure(
        providers={"p": {"format": "chat", "base_url": killer.server.url}},
        engines=[{"provider": "p", "model": "m"}],
        ask={"concurrency": CONCURRENCY},
    )
    return lab


@pytest.fixture(scope="module")
def unbroken(unasked, killer):
    lab, killer.kills = unasked.fork(), {}
    lab.citeaudit("track", "--yes", "--allow-private")
    return lab


@pytest.fixture(scope="module")
def broken(unasked, killer):
    lab, draw = unasked.fork(), random.Random(3)
    lab.set_data_tests(on=True)
    killer.server.seen.clear()
    killer.kills = {
        "POST": sorted(draw.sample(range(1, QUESTIONS, 5), 5)),
        "GET": sorted(draw.sample(range(2, 2 * QUESTIONS, 9), 5)),
    }
    command = ["citeaudit", "track", "--yes", "--allow-private"]
    for _ in range(11):
        with killer.lock:
            killer.running.append(subprocess.Popen(command, cwd=lab.root, env=lab.environment))
        killer.running[-1].wait()
    lab.calls = sum(seen.method == "POST" for seen in killer.server.seen)
    return lab


def test_the_run_after_ten_kills_finishes(broken, killer):
    assert [process.returncode for process in killer.running] == [-signal.SIGKILL] * 10 + [0]


def test_only_calls_in_flight_are_made_again(broken):
    assert QUESTIONS < broken.calls <= QUESTIONS + 5 * CONCURRENCY
    assert broken.value("select count(*) from raw.calls") == QUESTIONS


def test_every_mart_is_as_in_an_unbroken_study(broken, unbroken):
    for (mart,) in unbroken.tuples("select table_name from duckdb_tables() where schema_name = 'main'"):
        sql = f"select columns(lambda name: not regexp_matches(name, '_at$|^fetch_id$')) from {mart} order by all"
        assert broken.tuples(sql) == unbroken.tuples(sql), mart
    assert 0 < broken.numbers()["pair_pass.latest.all.all"]["rate"] < 1


def test_its_report_is_written(broken):
    broken.citeaudit("report")
    assert "The engine" in (broken.root / "output/report.html").read_text()
