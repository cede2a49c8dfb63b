"""Requests that current models accept: what is left out, what is forced, and where a search is made from."""

import pytest

from citeaudit.core.ids import stable_id
from citeaudit.core.settings import Engine, Location, Provider
from citeaudit.ingest.engines import responses
from citeaudit.ingest.engines.client import FORMATS
from citeaudit.ingest.engines.wire import Prompt
from tests.harness.servers import as_json, chat_reply
from tests.python.ingest.engines.test_asking import ask, error

PLACE = {"country": "GB", "city": "Leeds", "timezone": "Europe/London"}
APPROXIMATE = {"user_location": {"type": "approximate", **PLACE}}
UNTYPED = {"user_location": {"country": "GB", "city": "Leeds"}}
ANTHROPIC = {"type": "web_search_20250305", "name": "web_search", "max_uses": 5}
ROUTED, SEARCH = {"type": "openrouter:web_search"}, {"type": "web_search"}


def body(form, dialect, prompt=None, **engine):
    provider = Provider(format=form, dialect=dialect, base_url="https://p.example")
    return FORMATS[form].request(Engine(provider="p", model="m", **engine), provider, prompt or Prompt("Q?"), []).body


@pytest.mark.parametrize(
    ("form", "dialect", "tool", "choice"),
    [
        ("chat", "openrouter", ROUTED | {"parameters": APPROXIMATE}, ROUTED),
        ("responses", "standard", SEARCH | APPROXIMATE, "required"),
        ("responses", "perplexity", SEARCH | UNTYPED, SEARCH),
        ("responses", "xai", SEARCH, None),
        (
            "messages",
            "standard",
            ANTHROPIC | APPROXIMATE,
            None,
        ),
    ],
)
def test_each_provider_gets_the_place_and_a_forced_search_in_its_own_form(form, dialect, tool, choice):
    sent = body(form, dialect, web_search=True, location=PLACE)
    assert (sent["tools"], sent.get("tool_choice")) == ([tool], choice)
    assert "tool_choice" not in body(form, dialect, web_search=True, force_search=False)
    assert "tool_choice" not in body(form, dialect, web_search=True, extra={"tools": []})


def test_sonar_gets_no_tool_and_the_place_of_the_question_before_its_own():
    sent = body("chat", "openrouter", Prompt("Q?", location=Location(**PLACE)), location={"country": "fr"})
    assert (sent["web_search_options"], "tools" in sent) == (UNTYPED, False)


def test_a_country_is_given_by_its_code():
    with pytest.raises(ValueError, match="two-letter code"):
        Location(country="France")


def test_an_engine_keeps_the_setup_id_that_the_first_release_gave_it():
    given = {"provider": "p", "name": "m", "model": "m", "preset": None, "web_search": False}
    released = stable_id("s", given | {"max_tokens": 4096, "temperature": 0, "extra": {}})
    engine = Engine(provider="p", model="m")
    assert engine.setup_id == engine.without(["temperature"]).setup_id == released
    for change in ({"max_tokens": 16_000}, {"location": PLACE}, {"force_search": False}):
        assert Engine(provider="p", model="m", **change).setup_id != released


@pytest.mark.parametrize(
    ("is_refused", "refusal"),
    [
        (lambda sent: "temperature" in sent, error(400, message="Unsupported parameter: 'temperature'")),
        (lambda sent: "temperature" in sent, error(400, metadata={"raw": "temperature must be 1"})),
        (lambda sent: "temperature" in sent, error(404, message="No endpoints can handle the requested parameters")),
        (lambda sent: "max_tokens" in sent, error(400, message="Not 'max_tokens'. Use 'max_completion_tokens'.")),
        (lambda sent: sent["max_tokens"] > 4096, error(400, message="max_tokens is too large: 16000")),
    ],
)
def test_a_refused_parameter_is_left_out_from_then_on(lab, capsys, is_refused, refusal):
    seen, statuses, stop = ask(
        lab, lambda seen: refusal if is_refused(seen.json) else chat_reply("A."), questions=5, ask={"concurrency": 1}
    )
    assert (len(seen), statuses, stop) == (6, ["OK"] * 5, None)
    assert lab.value("select count(*) from raw.calls") == 6
    assert capsys.readouterr().err.count("old-model refuses") == 1


def test_a_refusal_that_leaving_out_does_not_mend_is_not_tried_for_ever(lab):
    seen, statuses, stop = ask(lab, lambda _: error(400, message="Unsupported parameter: temperature"))
    assert (["temperature" in request.json for request in seen], statuses) == ([True, False], ["FAILED"])
    assert "temperature" in stop


def test_the_host_that_served_a_call_is_kept(lab):
    ask(lab, lambda _: as_json({"provider": "Azure", "choices": [{"message": {"content": "A."}}]}))
    assert lab.value("select served_by from raw.calls") == "Azure"


def test_a_reply_that_fills_its_limit_is_cut_whatever_the_server_calls_it(lab):
    output = [{"type": "message", "content": [{"text": "See https://a.example/ha"}]}]
    reply = as_json({"status": "completed", "output": output, "usage": {"output_tokens": 16_000}})
    assert ask(lab, lambda _: reply, form="responses")[1] == ["FAILED"]
    assert lab.value("select error_kind from raw.calls") == "cut"


def test_the_reason_that_a_server_gives_under_detail_is_shown(lab):
    assert "is pinned to another" in ask(lab, lambda _: as_json({"detail": "It is pinned to another"}, 400))[2]


def test_commentary_is_not_part_of_the_answer():
    link = {"url": "https://a.example/", "start_index": 0, "end_index": 5}
    output = [
        {"type": "message", "phase": "commentary", "content": [{"text": "I will look that up."}]},
        {"type": "message", "phase": "final_answer", "content": [{"text": "In May.", "annotations": [link]}]},
    ]
    reply = responses.decode([{"status": "completed", "output": output}])
    assert (reply.text, reply.spans[0]["start_index"]) == ("In May.", 0)
