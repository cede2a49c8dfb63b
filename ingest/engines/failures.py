"""What to do about a failed call."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from citeaudit.core import secrets
from citeaudit.ingest.retry_after import retry_after_seconds

Action = Literal[
    # Wait and send it again; after a throttle, with fewer calls at once.
    "retry",
    "empty",
    "throttle",
    # This prompt fails, and the run goes on. A rejection gives no sign of whether the prompt or the engine is at fault.
    "refused",
    "rejected",
    "cut",
    # Every prompt would fail, so the run stops.
    "bad_key",
    "no_credit",
    "retired",
    "bad_address",
    "bad_temperature",
]
RETRIED = ("retry", "empty", "throttle")
FATAL = ("bad_key", "no_credit", "retired", "bad_address", "bad_temperature")

_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|key limit exceeded", re.IGNORECASE)
_BAD_KEY = re.compile(r"api.?key|authentication", re.IGNORECASE)
_REFUSED = re.compile(r"moderation|flagged|content.?(policy|filter)|usage polic|invalid_prompt", re.IGNORECASE)
_RETIRED = re.compile(
    r"chat_completions_not_available|model_not_found|no endpoints found|not a valid model|deprecated|retired|"
    r"decommissioned|model\b.{0,60}(not found|does not exist|no longer)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Failure:
    action: Action
    message: str
    wait_seconds: float | None = None


def classify(status: int, error: object, retry_after: str | None = None) -> Failure:
    """`error` is the body's `error`. Inside a 200, its own code stands for the status."""
    details = error if isinstance(error, dict) else {"message": str(error or "")}
    if status == 200:
        status = details["code"] if isinstance(details.get("code"), int) else 502
    metadata = _mapping(details.get("metadata"))
    headers = {name.lower(): value for name, value in _mapping(metadata.get("headers")).items()}
    wait = retry_after_seconds(retry_after or headers.get("retry-after"))
    message = secrets.redact_error(" ".join(str(details.get("message") or f"HTTP {status}").split()))[:300]
    said = f"{details.get('type')} {details.get('code')} {message}"
    action: Action
    if status == 402 and metadata.get("reason") == "in_flight_budget_exhausted":
        action = "throttle"
    elif status == 402 or _NO_CREDIT.search(said):
        action = "no_credit"
    elif status in (408, 429) or status >= 500 or _mapping(details.get("availability")).get("retryable") is True:
        action = "retry"
    elif status == 401:
        action = "bad_key"
    elif _REFUSED.search(said):
        action = "refused"
    elif not error and (status in (404, 405, 410) or 300 <= status < 400):
        action = "bad_address"
    elif "temperature" in message:
        action = "bad_temperature"
    elif status in (404, 410) or _RETIRED.search(said):
        action = "retired"
    elif _BAD_KEY.search(said):
        action = "bad_key"
    else:
        action = "rejected"
    return Failure(action, message, wait)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
