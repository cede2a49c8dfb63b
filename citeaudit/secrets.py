"""Keys and proxy credentials, remembered so that they can be removed from all that is stored or printed."""

import base64
from urllib.parse import unquote, urlsplit

REDACTED = "[redacted]"
# A shorter value would also match ordinary words and figures, and change the evidence.
_MIN_LENGTH = 8
_known: list[str] = []


def remember(*values: str) -> None:
    _known[:] = sorted({*_known, *(value for value in values if len(value) >= _MIN_LENGTH)}, key=len, reverse=True)


def remember_proxy(url: str) -> None:
    parts = urlsplit(url)
    if parts.username:
        user, password = parts.username, parts.password or ""
        login = f"{unquote(user)}:{unquote(password)}"
        remember(url, f"{user}:{password}", login, base64.b64encode(login.encode()).decode())
        remember(user, unquote(user), password, unquote(password))


def redact(text: str) -> str:
    for secret in _known:
        text = text.replace(secret, REDACTED)
    return text


def redact_bytes(data: bytes) -> bytes:
    for secret in _known:
        data = data.replace(secret.encode(), REDACTED.encode())
    return data


def known() -> list[str]:
    return list(_known)
