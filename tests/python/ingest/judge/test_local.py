"""The local judge without its extra: the settings, and what the marts make of scores."""

import hashlib
import subprocess
import sys

import pytest
from pydantic import ValidationError

from citeaudit.core.errors import UserError
from citeaudit.core.settings import DEFAULT_LOCAL_MODEL, Engine, Settings
from citeaudit.ingest.judge.local import LocalJudge
from citeaudit.ingest.raw.store import Store
from tests.harness.lab import article
from tests.python.scoring import Cases

OWN = {"local": {"format": "chat", "base_url": "http://localhost:8080/v1"}}
URL = "https://entailed.example/"
SAID = "The Tarn ferry carried walkers across the estuary in summer."
# Each claim, with the model, evidence and score that are landed for it.
LANDED = {
    "high": ("The Tarn ferry carried walkers in summer.", "new", SAID, 0.9),
    "low": ("The Tarn ferry carried walkers in winter.", "new", SAID, 0.001),
    "too long": ("The Tarn ferry carried walkers and more.", "new", SAID, None),
    "no evidence": ("Volcanic glass sharpens obsidian scalpels.", "new", None, None),
    "old evidence": ("The Tarn ferry carried walkers often.", "new", "The ferry sank.", 0.9),
    "old model": ("The Tarn ferry carried walkers daily.", "old", SAID, 0.9),
}


def land_scores(lab):
    store = Store(lab.study)
    judges = [
        {"local_judge_id": model, "chosen_at": f"2026-09-0{day} 10:00:00", "judge": "entailer", "model": model}
        for day, model in enumerate(["old", "new"], 1)
    ]
    scores = [
        {"entailment_id": "e_" + hashlib.md5(f"{model}\x1f{claim}\x1f{evidence or ''}".encode()).hexdigest()[:20]}
        | {"scored_at": "2026-09-03 10:00:00", "model": model, "claim": claim, "evidence": evidence, "score": score}
        for claim, model, evidence, score in LANDED.values()
    ]
    store.spool.append({"local_judges": judges, "entailments": scores})
    store.load()


SCORING = Cases(
    answers=[
        {"engine": "entailed", "question": name, "answer": f"{claim}[1]", "citations": [URL]}
        for name, (claim, *_) in LANDED.items()
    ],
    pages=[{"url": URL, "status": 200, "body": article(SAID)}],
    prepare=land_scores,
)


def test_scores_become_verdicts_and_stale_ones_do_not(scored):
    sql = """
        select question, label, status, score, note is not null from verdicts
        inner join pairs using (pair_id) where labeller = 'entailer'
    """
    assert {name: tuple(rest) for name, *rest in scored.tuples(sql)} == {
        "high": ("SUPPORTED", "usable", 0.9, False),
        "low": ("UNSUPPORTED", "usable", 0.001, False),
        "too long": (None, "unusable", None, True),
        "no evidence": ("UNSUPPORTED", "usable", 0, True),
    }
    sql = "select k, n from rates where engine = 'entailed' and slice = 'judge:entailer' and metric = ?"
    assert scored.tuples(sql, "support_pair_full_readable") == [(1, 3)]
    assert scored.tuples(sql, "judge_unusable") == [(1, 4)]


def test_the_queue_holds_what_has_no_present_score(scored):
    due = {row["claim"] for row in LocalJudge(Store(scored.study), Engine(provider="local", model="new")).due()}
    assert [name for name, (claim, *_) in LANDED.items() if claim in due] == ["old evidence", "old model"]


def test_a_local_judge_needs_no_provider_model_or_key():
    settings = Settings(judges=[{"provider": "local"}])
    assert [(judge.name, settings.is_local(judge)) for judge in settings.judges] == [(DEFAULT_LOCAL_MODEL, True)]
    assert settings.missing_keys(settings.judges) == []


def test_a_studys_own_provider_called_local_keeps_its_models():
    own = {"provider": "local", "model": "llama"}
    settings = Settings(providers=OWN, engines=[own], judges=[own, {"provider": "local"}])
    assert [settings.is_local(judge) for judge in settings.judges] == [False, True]


@pytest.mark.parametrize("group", ["engines", "reviewers"])
def test_it_is_refused_where_a_model_must_answer(group):
    with pytest.raises(ValidationError, match="List it under `judges`"):
        Settings(**{group: [{"provider": "local", "model": "m"}]})


def test_a_label_may_be_typed_as_a_number():
    assert Engine(provider="local", supported_label=0).supported_label == "0"


def test_without_the_extra_one_line_says_what_to_do(lab, monkeypatch):
    monkeypatch.delitem(sys.modules, "citeaudit.ingest.judge.classifier", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r"^The local judge needs the `local` extra.*`make local`.*$"):
        LocalJudge(Store(lab.study), Engine(provider="local")).score([{"claim": SAID}])


def test_a_mistyped_folder_is_not_looked_for_online(lab):
    with pytest.raises(UserError, match="neither a folder nor a name"):
        LocalJudge(Store(lab.study), Engine(provider="local", model="./modles/mine")).due()


def test_no_command_imports_torch_before_it_judges():
    code = "import sys, citeaudit.commands, citeaudit.workflows.session; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
