"""Stable ids, and the clock."""

import hashlib
import json
import uuid
from datetime import UTC, datetime


def stable_id(prefix: str, *parts: object) -> str:
    """The prefix keeps a spreadsheet from reading the id as a number."""
    return f"{prefix}_{hashlib.sha256(json.dumps(parts, default=str, sort_keys=True).encode()).hexdigest()[:20]}"


def new_id() -> str:
    return uuid.uuid4().hex


def utc_now() -> datetime:
    """Without a zone, as every timestamp is stored."""
    return datetime.now(UTC).replace(tzinfo=None)
