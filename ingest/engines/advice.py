"""What the user can do about a failure that stops the run."""

import re

from citeaudit.core.settings import Engine, Settings
from citeaudit.core.study import Study
from citeaudit.core.text_files import read_text
from citeaudit.ingest.engines.failures import Failure


def advice(failure: Failure, engine: Engine, settings: Settings, study: Study) -> str:
    provider = settings.providers[engine.provider]
    said = f'It said: "{failure.message}".'
    if failure.action == "bad_key":
        return f"{engine.provider} refused the key. {said} Check {provider.key_env or 'key_env in study.yml'}."
    if failure.action in ("no_credit", "throttle"):
        return f"{engine.provider} has too little credit. {said} Add credit, or lower the engine's max_tokens."
    if failure.action == "bad_address":
        return (
            f"No {provider.format} API answers at {provider.base_url} ({failure.message})."
            f" Check the `base_url` and `format` of {engine.provider} in study.yml."
        )
    if failure.action == "retired":
        return (
            f"{engine.provider} no longer serves {engine.name}, or never did. {said} Change {_line(engine, study)}."
            " If the model is right, check the provider's `base_url`."
        )
    fix = "Add `temperature: null` below" if failure.action == "bad_temperature" else "Check the engine at"
    return f"{engine.provider} rejected each request for {engine.name}. {said} {fix} {_line(engine, study)}."


def _line(engine: Engine, study: Study) -> str:
    key, value = ("model", engine.model) if engine.model else ("preset", engine.preset)
    pattern = re.compile(rf"""[^#]*\b{key}"?:\s*["']?{re.escape(value or "")}["']?\s*([,}}#]|$)""")
    lines = read_text(study.settings_file).splitlines()
    number = next((number for number, line in enumerate(lines, 1) if pattern.match(line)), None)
    return f"`{key}: {value}` in study.yml" + (f", line {number}" if number else "")
