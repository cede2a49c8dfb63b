import json

import pytest

from citeaudit.core import shared_rules


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('Here:\n```json\n{"verdict": "holds"}\n```', {"verdict": "holds"}),
        ('<think>{"verdict": "fails"}</think>{"verdict": "it\'s é"}', {"verdict": "it's é"}),
        ('<think>Cut off while drafting {"verdict": "fails"}', None),
        ("{not JSON}", None),
        ("\ud800", None),
        ("", None),
    ],
    ids=range(6),
)
def test_the_json_in_a_reply(reply, expected):
    assert json.loads(shared_rules.json_in_reply(reply) or "null") == expected


@pytest.mark.parametrize(("costs", "total"), [([0.5, 0.25], 0.75), ([0], 0), ([0.5, None], None), ([None], None)])
def test_one_unknown_cost_makes_the_sum_unknown(costs, total):
    assert shared_rules.total_cost(costs) == total


@pytest.mark.parametrize(
    ("verdict", "resolution", "status"),
    [("holds", None, "no_fault"), ("fails", None, "open"), ("missing", "refused", "refused")],
)
def test_a_fault_is_open_until_it_is_answered(verdict, resolution, status):
    assert shared_rules.finding_status(verdict, resolution) == status
