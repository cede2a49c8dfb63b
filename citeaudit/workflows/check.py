"""citeaudit check: a file, put through the ordinary models in a study that lasts as long as the command."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from citeaudit.building.plan_cache import scratch_study
from citeaudit.building.replay import Replay
from citeaudit.core import terminal
from citeaudit.core.errors import UserError
from citeaudit.core.ids import utc_now
from citeaudit.core.settings import Engine, Settings, load_settings, proxy_url
from citeaudit.core.study import SHIPPED, Study
from citeaudit.ingest.imports.answers import answer_rows
from citeaudit.ingest.imports.document import Document, read_document
from citeaudit.ingest.imports.places import places
from citeaudit.ingest.imports.tables import Record
from citeaudit.ingest.web.fetch import FetchOptions
from citeaudit.publish import checked as results
from citeaudit.publish.check_text import print_check
from citeaudit.publish.checked import Checked
from citeaudit.workflows.gates import Gates
from citeaudit.workflows.stages import Spending, Stages

# A study's judge reads a sample. Here it reads every pair.
VARIABLES = {"judge_sample_size": "all"}


@dataclass(frozen=True)
class Outputs:
    as_json: bool = False
    lists_all: bool = False
    html: Path | None = None


@dataclass(frozen=True)
class Judging:
    name: str
    is_confirmed: bool = False


def check_file(
    path: Path, options: FetchOptions, outputs: Outputs, gates: Gates, judging: Judging | None, folder: Path | None
) -> bool:
    """Returns whether the file passes the gates. `folder` is a study whose rules and settings to use."""
    document = read_document(path)
    [answer] = answer_rows(
        [Record(path.name, 1, {"engine": "document", "question": path.name, "answer": document.text})]
    )
    if outputs.html and outputs.html.exists() and outputs.html.samefile(path):
        raise UserError(f"--html would overwrite {path}, the file being checked. Give it another name.")
    study = _study_in(folder) if folder else None
    with scratch_study(study.root if study else SHIPPED, results.MARTS, VARIABLES) as (store, replay):
        gates.require_known([*results.read_findings(replay.connection), results.UNCITED])
        shutil.copyfile(SHIPPED / "study.yml", store.study.settings_file)
        stages = Stages(store, replay, load_settings(study or store.study))
        options = replace(options, proxy=proxy_url())
        judge = judging and replace(stages, settings=_with_judge(judging.name, stages.settings, study))
        store.spool.append({"answers": [answer]})
        store.load()
        stages.fetch(options, needs_contact=False)
        try:
            if judge and judging:
                judge.judge(Spending(judging.is_confirmed))
        finally:
            # Whatever stopped the judge, the findings and the verdicts that were paid for are shown.
            checked = _read(replay, document, answer["answer_id"], judging)
            failures = gates.failures(checked)
            _hand_over(checked, path, outputs, gates, is_met=not failures)
    for failure in failures:
        terminal.note(failure, "red")
    return not failures


def _study_in(folder: Path) -> Study:
    study = Study(folder.resolve())
    if not (study.settings_file.is_file() and (study.root / "dbt_project.yml").is_file()):
        raise UserError(f"{folder} is not a study: it has no study.yml. Give --study the folder that has one.")
    study.require_current()
    return study


def _with_judge(name: str, settings: Settings, study: Study | None) -> Settings:
    """Settings that have this judge alone. Unless --study names one, the study is the one that the user is in."""
    if not study:
        with suppress(UserError):
            study = Study.here(of_any_version=True)
        if not study and name != "local":
            raise UserError(
                f"No judge is called `{name}` here. Use `--judge local`, or give --study the study that has it."
            )
        settings = load_settings(study) if study else settings
    configured = settings.judges if study else []
    local = next(filter(settings.is_local, configured), Engine(provider="local", name="local"))
    judges = {"local": local} | {judge.name: judge for judge in configured}
    if not (judge := judges.get(name)):
        raise UserError(f"study.yml has no judge called `{name}`. Use {', '.join(judges)}, or add it under `judges`.")
    if missing := settings.missing_keys([judge]):
        raise UserError(f"The judge {name} needs {missing[0]}. Put it in the study's .env or the environment.")
    if study and judge.model and settings.is_local(judge) and (study.root / judge.model).is_dir():
        judge = judge.model_copy(update={"model": str(study.root / judge.model)})
    return settings.model_copy(update={"judges": [judge]})


def _read(replay: Replay, document: Document, answer_id: str, judging: Judging | None) -> Checked:
    replay.refresh(*results.MARTS)
    connection = replay.connection
    sentences = results.read_sentences(connection, answer_id)
    lines = [(sentence.line_number or 1, sentence.claim) for sentence in sentences]
    for sentence, place in zip(sentences, places(document, lines), strict=True):
        sentence.line_number, sentence.paragraph_number = place
    # As it was landed, which is what the sentences' offsets count in.
    [(text,)] = connection.execute("select answer from raw.answers where answer_id = ?", [answer_id]).fetchall()
    findings, rates = results.read_findings(connection), results.read_rates(connection)
    return Checked(document.name, text, sentences, findings, rates, judging.name if judging else None)


def _hand_over(checked: Checked, path: Path, outputs: Outputs, gates: Gates, *, is_met: bool) -> None:
    if outputs.as_json:
        gated = {"fail_under": gates.fail_under, "fail_on": gates.fail_on, "is_met": is_met}
        print(json.dumps({"file": str(path), **gated, **checked.as_json()}, indent=2))
    else:
        print_check(checked, checked.findings if outputs.lists_all else gates.fail_on)
    if not checked.pairs:
        terminal.warn(
            f"Nothing was checked: no sentence of {checked.name} is tied to a web address. It needs links, or markers"
            " such as [1] and a list of their URLs."
        )
    if outputs.html:
        from citeaudit.publish.check_page import write_page

        write_page(outputs.html, checked, utc_now())
        terminal.note(f"Wrote {outputs.html}.")
