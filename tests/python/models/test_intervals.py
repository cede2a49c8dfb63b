"""Intervals, from the compiled SQL on made-up counts."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pytest
from scipy import stats


def run_models(example, clusters):
    """Runs the project's compiled `rates` and `differences` on rows of (snapshot number, engine, cluster, k, n)."""
    connection = duckdb.connect()
    connection.execute("attach ':memory:' as audit; use audit; create schema intermediate; create schema seeds")
    connection.execute("create table seeds.metrics as select 'pair_pass' as metric, 'pair' as unit")
    connection.execute("create table seeds.rungs as select null::varchar as suffix")
    connection.execute("create table label_selection (snapshot bigint, rater varchar, selection varchar)")
    connection.execute(
        """
        create table intermediate.int_clusters as
        select row[1] as snapshot, row[2]::varchar as engine, 'all' as slice, 'pair_pass' as metric,
            row[3] as cluster_id, row[4] as k, row[5] as n
        from (select unnest(?::json::bigint[][]) as row)
        """,
        [json.dumps(clusters)],
    )
    for model in ("rates", "differences"):
        compiled = next(Path(example.root / "target/compiled").rglob(f"{model}.sql")).read_text()
        connection.execute(f"create table {model} as {compiled}")
    return connection


def test_wilson_agrees_with_scipy(example):
    counts = [(0, 1), (1, 1), (0, 10), (10, 10), (3, 7), (347, 493), (1, 100_000)]
    rates = run_models(example, [(place, 0, 0, k, n) for place, (k, n) in enumerate([*counts, (0, 0)])])
    *found, empty = rates.execute("select rate, ci_low, ci_high from rates order by snapshot").fetchall()
    assert empty == (None, None, None)
    for (k, n), row in zip(counts, found, strict=True):
        expected = stats.binomtest(k, n).proportion_ci(2 * stats.norm.cdf(1.96) - 1, "wilson")
        assert row == pytest.approx((k / n, expected.low, expected.high), abs=1e-9)


def test_clustered_intervals_cover_the_truth_where_wilson_does_not(example):
    studies, clusters, size, truth, correlation = 2000, 210, 5, 0.65, 0.3
    random, weight = np.random.default_rng(11), 1 / correlation - 1
    # Two engines share each cluster's own rate, so they do not differ.
    shares = random.beta(truth * weight, (1 - truth) * weight, (studies, clusters))
    rows = [
        (s, engine, c, int(k), size) for engine in (0, 1) for (s, c), k in np.ndenumerate(random.binomial(size, shares))
    ]
    connection = run_models(example, rows)
    wilson, clustered, n_effective = connection.execute(f"""
        select avg(({truth} between ci_low and ci_high)::integer),
            avg(({truth} between cluster_ci_low and cluster_ci_high)::integer), avg(n_effective)
        from rates where engine = '0'
    """).fetchone()
    [paired] = connection.execute("select avg((paired_verdict = 'not resolved')::integer) from differences").fetchone()
    print(f"Coverage: Wilson {wilson:.1%}, clustered {clustered:.1%}, paired difference {paired:.1%}")
    assert 0.93 <= clustered <= 0.97
    assert 0.93 <= paired <= 0.97
    assert 0.76 <= wilson <= 0.84
    assert n_effective == pytest.approx(clusters * size / (1 + (size - 1) * correlation), rel=0.02)
