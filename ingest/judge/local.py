"""Drains the local judge's queue. SQL chooses the sample and the evidence, and makes a verdict of each score."""

import hashlib
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from citeaudit.core import terminal
from citeaudit.core.database import Row
from citeaudit.core.errors import UserError
from citeaudit.core.ids import new_id, stable_id, utc_now
from citeaudit.core.settings import DEFAULT_LOCAL_MODEL, Engine
from citeaudit.ingest.raw.store import Store

if TYPE_CHECKING:
    from citeaudit.ingest.judge.classifier import Classifier

# Pairs are sorted by length only within so many, so that a run that is cut short does not favour long ones.
_PAIRS_AT_ONCE = 128


class LocalJudge:
    def __init__(self, store: Store, judge: Engine) -> None:
        self.store = store
        self.judge = judge

    def due(self) -> list[Row]:
        sql = "from queues.queue_entailments order by place, entailment_id"
        return self.store.read(sql, {"local_model": self._model})

    def score(self, due: list[Row]) -> None:
        # Loaded first, so that a model that cannot be had does not displace the judge's last.
        classifier = self._load() if due else None
        with self.store.loading():
            self._record_model()
            if classifier:
                self._drain(due, classifier)

    def _drain(self, due: list[Row], classifier: "Classifier") -> None:
        def land(scores: Mapping[str, float | None]) -> None:
            shared = {"scored_at": utc_now(), "model": self._model}
            self.store.spool.append({"entailments": [rows[key] | shared | {"score": scores[key]} for key in scores]})
            for _ in scores:
                advance()

        with terminal.progress("Judging", len(due)) as advance:
            for start in range(0, len(due), _PAIRS_AT_ONCE):
                rows = {
                    row["entailment_id"]: {name: row[name] for name in ("entailment_id", "claim", "evidence")}
                    for row in due[start : start + _PAIRS_AT_ONCE]
                }
                encoded = {
                    key: tokens
                    for key, row in rows.items()
                    if row["evidence"] and (tokens := classifier.encode(row["claim"], row["evidence"]))
                }
                for scores in classifier.score(encoded):
                    land(scores)
                # What the model could not be shown is a row too, so that it is counted, and leaves the queue.
                land(dict.fromkeys(rows.keys() - encoded.keys()))

    def _record_model(self) -> None:
        sql = "select arg_max(model, chosen_at) as model from raw.local_judges where judge = getvariable('name')"
        if self.store.read(sql, {"name": self.judge.name})[0]["model"] != self._model:
            row = {"local_judge_id": new_id(), "chosen_at": utc_now(), "judge": self.judge.name, "model": self._model}
            self.store.spool.append({"local_judges": [row]})

    def _load(self) -> "Classifier":
        with terminal.err.status("Starting PyTorch..."):
            try:
                from citeaudit.ingest.judge.classifier import Classifier
            except ImportError as error:
                raise UserError(
                    f"The local judge needs the `local` extra ({error}). In citeaudit's checkout, run `make local`, or"
                    ' `pip install ".[local]"`.'
                ) from None
        return Classifier(self._source, self.judge.supported_label)

    @cached_property
    def _source(self) -> str | Path:
        """A folder, or else a name on Hugging Face."""
        model = self.judge.model or DEFAULT_LOCAL_MODEL
        for base in (self.store.study.root, Path.cwd()):
            if (folder := base / Path(model).expanduser()).is_dir():
                return folder
        if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", model):
            raise UserError(f"The judge's `model`, {model}, is neither a folder nor a name such as OWNER/MODEL.")
        return model

    @cached_property
    def _model(self) -> str:
        """Changes with whatever could change a score. A folder is known by its files, wherever it lies."""
        model = self._source
        if isinstance(model, Path):
            model = stable_id("folder", [_digest(path) for path in sorted(model.glob("[!.]*")) if path.is_file()])
        return f"{model} {self.judge.supported_label or ''}".strip()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
