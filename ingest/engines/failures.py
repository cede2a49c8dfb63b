"""What to do about a failed call."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ingest.retry_after import retry_after_seconds

# retry: wait and send it again. throttle: the same, with fewer calls at once. The others stop the run.
Action = Literal["retry", "throttle", "bad_key", "no_credit", "retired", "rejected"]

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
    message = " ".join(str(details.get("message") or f"HTTP {status}").split())[:300]
    kinds = f"{details.get('type')} {details.get('code')}"
    action: Action
    if status == 402 and metadata.get("reason") == "in_flight_budget_exhausted":
        action = "throttle"
    elif status == 402 or "insufficient_quota" in kinds or "credit balance is too low" in message:
        action = "no_credit"
    elif status in (408, 429) or status >= 500 or _mapping(details.get("availability")).get("retryable") is True:
        action = "retry"
    elif status == 401:
        action = "bad_key"
    elif status in (404, 410) or (_RETIRED.search(f"{kinds} {message}") and "temperature" not in message):
        action = "retired"
    else:
        action = "rejected"
    return Failure(action, message, wait)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
