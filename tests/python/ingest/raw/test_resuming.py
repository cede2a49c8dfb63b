"""Nothing is lost to a kill, a full disk, an open shell or a second ingest."""

import json
import os
import random
import signal
import subprocess
import threading
from contextlib import contextmanager

import pytest

from citeaudit.core import database
from citeaudit.core.errors import UserError
from citeaudit.core.study import Study
from citeaudit.ingest.raw.store import Store, ingest_lock
from tests.harness.lab import article
from tests.harness.servers import Response, chat_reply, serving

QUESTIONS, CONCURRENCY = 40, 3
LOOKUP = {"lookups": [{"lookup_id": "1", "url": "u", "looked_up_at": "2026-01-01", "status": "captured"}]}


def test_killed_ten_times_a_study_ends_as_an_unbroken_one(new_lab):
    kills, lock, running = {}, threading.Lock(), []

    def respond(seen):
        with lock:
            if (
                kills.get(seen.method)
                and sum(other.method == seen.method for other in server.seen) >= kills[seen.method][0]
            ):
                kills[seen.method].pop(0)
                running[-1].send_signal(signal.SIGKILL)
        if seen.method == "GET":
            return Response(article(f"Founded in {2000 + len(seen.path) % 3}"), 404 if seen.path.endswith("7") else 200)
        number = seen.json["messages"][0]["content"].split()[1]
        return chat_reply(
            "The company was founded in 2001.[1][2]", [f"{server.url}/{name}{number}" for name in ("a", "bb")]
        )

    def prepared():
        lab = new_lab()
        lab.add_to_seed("extra_questions", *(f"Question {number} ?,,,," for number in range(QUESTIONS)))
        lab.configure(
            providers={"p": {"format": "chat", "base_url": server.url}},
            engines=[{"provider": "p", "model": "m"}],
            ask={"concurrency": CONCURRENCY},
        )
        return lab

    with serving(respond) as server:
        unbroken, broken = prepared(), prepared()
        unbroken.citeaudit("track", "--yes", "--allow-private")
        server.seen.clear()
        draw = random.Random(3)
        kills |= {
            "POST": sorted(draw.sample(range(1, QUESTIONS, 5), 5)),
            "GET": sorted(draw.sample(range(2, 2 * QUESTIONS, 9), 5)),
        }
        for _ in range(11):
            with lock:
                running.append(subprocess.Popen(["citeaudit", "track", "--yes", "--allow-private"], cwd=broken.root))
            running[-1].wait()
    assert [process.returncode for process in running] == [-signal.SIGKILL] * 10 + [0]
    assert QUESTIONS < sum(seen.method == "POST" for seen in server.seen) <= QUESTIONS + 5 * CONCURRENCY
    assert broken.value("select count(*) from raw.calls") == QUESTIONS
    for (mart,) in unbroken.tuples("select table_name from duckdb_tables() where schema_name = 'main'"):
        sql = f"select columns(lambda name: not regexp_matches(name, '_at$|^fetch_id$')) from {mart} order by all"
        assert broken.tuples(sql) == unbroken.tuples(sql), mart
    assert 0 < broken.numbers()["pair_pass.latest.all.all"]["rate"] < 1
    broken.citeaudit("report")
    assert "The engine" in (broken.root / "output/report.html").read_text()


@contextmanager
def shell_open(lab):
    with Store(lab.study).connect():
        pass
    with subprocess.Popen(
        ["duckdb", "-readonly", "audit.duckdb"], cwd=lab.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as shell:
        shell.stdin.write(b"select 1;\n")
        shell.stdin.flush()
        shell.stdout.readline()
        yield


@pytest.mark.slow
def test_an_open_shell_is_named_and_costs_nothing(lab):
    lab.environment["CITEAUDIT_LOCK_WAIT"] = "0"
    lab.write("a.jsonl", [{"url": "https://a.example/", "status": 200, "body": "A."}])
    with shell_open(lab):
        ours, dbts = lab.citeaudit("import", "pages", "a.jsonl", expect=2), lab.run("dbt", "build", expect=2)
    for output in (ours.stderr, dbts.stdout):
        assert "locked by duckdb (PID" in output
        assert "Traceback" not in output
    assert Store(lab.study).load()["fetches"] == 1


def test_a_second_ingest_names_the_first(lab):
    with ingest_lock(lab.study):
        assert f"(PID {os.getpid()})" in lab.citeaudit("ingest", expect=2).stderr


def test_the_database_is_free_while_a_stage_runs(lab):
    store = Store(lab.study)
    store.read("select 1")
    with store.loading():
        store.spool.append(LOOKUP)
        assert "0" in lab.run("duckdb", "-readonly", "audit.duckdb", "select count(*) from raw.lookups").stdout
    assert lab.value("select count(*) from raw.lookups") == 1


def test_a_full_disk_loses_only_the_result_being_written(lab, monkeypatch):
    store, write = Store(lab.study), os.write
    store.spool.append(LOOKUP)

    def fill_up(descriptor, data):
        write(descriptor, data[:20])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"No space left.*run the same command again"):
        patch.setattr(os, "write", fill_up)
        store.spool.append({"lookups": [LOOKUP["lookups"][0] | {"lookup_id": "2"}]})
    store.spool.append({"lookups": [LOOKUP["lookups"][0] | {"lookup_id": "3"}]})
    store.load()
    assert lab.tuples("select lookup_id from raw.lookups order by 1") == [("1",), ("3",)]


def test_a_torn_line_and_a_segment_loaded_twice_do_no_harm(tmp_path):
    store = Store(Study(tmp_path / "odd [name]*'"))
    store.spool.folder.mkdir(parents=True)
    for expected in (1, 0):
        (store.spool.folder / "1.jsonl").write_text(json.dumps(LOOKUP) + '\n{"lookups": [{"look')
        (store.spool.folder / "2.jsonl").write_text('{"look')
        assert store.load()["lookups"] == expected


def test_a_damaged_segment_is_set_aside_and_the_others_load(tmp_path, capsys):
    store = Store(Study(tmp_path))
    store.spool.folder.mkdir(parents=True)
    for name, line in (("1", "not JSON"), ("2", '{"lookups": [{"lookup_id": "2"}]}'), ("3", json.dumps(LOOKUP))):
        (store.spool.folder / f"{name}.jsonl").write_text(line + "\n")
    assert store.load()["lookups"] == 1
    assert sorted(path.name for path in store.spool.folder.iterdir()) == ["1.damaged", "2.damaged"]
    assert "1.damaged" in capsys.readouterr().err


def test_a_newer_format_is_refused(lab):
    with Store(lab.study).connect() as connection:
        connection.execute("update raw.study set format_version = 99")
    assert "Install a newer citeaudit" in lab.citeaudit("build", expect=2).stderr
    with database.connect(lab.study.database) as connection:
        assert database.scalar(connection, "select count(*) from duckdb_tables() where schema_name != 'raw'") == 0
