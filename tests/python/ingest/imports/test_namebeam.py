"""Reading the Namebeam record within its rights rule."""

import builtins
import io
import json
from datetime import date

import pytest

from citeaudit.core.errors import UserError
from citeaudit.ingest.imports.answers import answer_rows
from citeaudit.ingest.imports.namebeam import DEFAULT_ENGINES, namebeam_records


def test_perplexitys_files_are_never_opened(tmp_path, monkeypatch):
    record = {
        "engine": "openai",
        "prompt_text": "Q?",
        "date_utc": "2026-10-24",
        "run_status": "OK",
        "answer_verbatim": "A.",
        "run": 2,
    }
    allowed = tmp_path / "NB-CZ-API_2026-10-24_segment_x_openai_r2.json"
    allowed.write_text(json.dumps(record | {"engine_meta": {"served_model": "served"}}, indent=1))
    for name in (
        "API_2026-10-24_openai_tools_perplexity",
        "API_2026-10-24_x_perplexity_r2",
        "API_2026-08-01_early",
        "AGREE_2026-10-24_openai",
    ):
        (tmp_path / f"NB-CZ-{name}.json").write_bytes(b"\xff unreadable")
        (tmp_path / f"NB-CZ-{name}.json").chmod(0)
    opened, real_open = [], io.open

    def spy(file, *arguments, **options):
        opened.append(str(file))
        return real_open(file, *arguments, **options)

    for module in (io, builtins):
        monkeypatch.setattr(module, "open", spy)
    [row] = answer_rows(namebeam_records(tmp_path, DEFAULT_ENGINES))
    with pytest.raises(UserError, match="rights rule"):
        list(namebeam_records(tmp_path, ["Perplexity"]))
    assert [path for path in opened if str(tmp_path) in path] == [str(allowed)]
    assert (row["served_model"], row["run"], row["snapshot"]) == ("served", 2, date(2026, 10, 24))
