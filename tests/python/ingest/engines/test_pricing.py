"""A call's cost: as reported, or else estimated from its usage, or else assumed."""

import pytest

from citeaudit.core.settings import Provider
from citeaudit.ingest.engines.pricing import estimate_usd
from citeaudit.ingest.engines.wire import usage_of

TOKENS = {"input_tokens": 100_000, "output_tokens": 1_000}


def estimate(form, body, **settings):
    return estimate_usd(Provider(format=form, base_url="http://127.0.0.1:1", **settings), body)


@pytest.mark.parametrize(
    ("usage", "usd"),
    [
        ({"cost": 0.25, "is_byok": True, "cost_details": {"upstream_inference_cost": 5}}, 5.25),
        ({"cost": 5, "is_byok": False, "cost_details": {"upstream_inference_cost": 5}}, 5),
        ({"cost": 0.25, "is_byok": True}, None),
        ({"cost_in_usd_ticks": 160_000_000}, 0.016),
        ({"cost_in_usd_ticks": 0}, 0),
        ({"cost_in_usd_ticks": "many"}, None),
    ],
)
def test_reported_costs(usage, usd):
    assert usage_of({"usage": usage}).cost_usd == usd


def test_searches_are_priced_with_the_tokens():
    claude = {"model": "claude-sonnet-4-20250514", "usage": TOKENS | {"server_tool_use": {"web_search_requests": 2}}}
    gpt = {"model": "gpt-4.1", "usage": TOKENS, "output": [{"type": "web_search_call"}] * 3 + [{"type": "message"}]}
    assert estimate("messages", claude) == pytest.approx(0.3 + 0.015 + 0.02)
    assert estimate("responses", gpt) == pytest.approx(0.2 + 0.008 + 0.03)


def test_a_server_declared_free_is_not_priced():
    assert estimate("responses", {"model": "gpt-4.1", "usage": TOKENS}, assumed_cost_usd=0) is None


@pytest.mark.parametrize(
    "body",
    [
        None,
        [],
        {"model": "nobody-knows", "usage": TOKENS},
        {"model": "gpt-4.1"},
        {"model": 7, "usage": TOKENS},
        {"model": "gpt-4.1", "usage": TOKENS | {"input_tokens": -5}},
        {"model": "gpt-4.1", "usage": TOKENS | {"input_tokens": 10**400}},
        {"model": "gpt-4.1", "usage": TOKENS, "output": [None]},
    ],
)
def test_what_cannot_be_priced_is_left_to_the_assumed_cost(body):
    assert estimate("responses", body) is None
