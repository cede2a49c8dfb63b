"""Keys and proxy credentials, remembered so that they can be removed from all that is stored or printed."""

import base64
import html
import json
import re
from urllib.parse import quote, quote_plus, unquote, urlsplit

REDACTED = "[redacted]"
# A shorter value, or one that reads as a word ("password", "not-needed"), is also in honest answers and pages.
_MIN_LENGTH = 8
_ORDINARY_WORD = re.compile(r"(?=.{,13}$)(?:[A-Za-z][a-z]*(?:[- ][a-z]+)?|[A-Z]+)")
_MIN_LENGTH_IN_ERRORS = 3
_secrets: list[str] = []
# Removed from errors, but never from evidence.
_words: set[str] = set()


def remember(*values: str) -> None:
    for value in values:
        if len(value) < _MIN_LENGTH or _ORDINARY_WORD.fullmatch(value):
            _remember_word(value)
        else:
            spellings = (value, quote(value, safe=""), quote_plus(value), html.escape(value), json.dumps(value)[1:-1])
            _secrets[:] = sorted({*_secrets, *spellings}, key=len, reverse=True)


def remember_proxy(url: str) -> None:
    parts = urlsplit(url)
    user, password = parts.username or "", parts.password or ""
    if not (user or password):
        return
    login = f"{unquote(user)}:{unquote(password)}"
    remember(url, base64.b64encode(login.encode()).decode())
    if password:
        remember(f"{user}:{password}", login, password, unquote(password))
        _remember_word(user)
        _remember_word(unquote(user))
    else:
        # Some proxies take a token in place of the user name.
        remember(user, unquote(user))


def redact(text: str) -> str:
    """For evidence, which loses only what can be nothing but a secret."""
    for secret in _secrets:
        text = text.replace(secret, REDACTED)
    return text


def redact_bytes(data: bytes) -> bytes:
    for secret in _secrets:
        data = data.replace(secret.encode(), REDACTED.encode())
    return data


def redact_error(text: str) -> str:
    """For what a provider or a proxy says of a failure, which also loses user names and word-like secrets."""
    text = redact(text)
    for word in sorted(_words, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", REDACTED, text)
    return text


def _remember_word(word: str) -> None:
    if len(word) >= _MIN_LENGTH_IN_ERRORS:
        _words.add(word)
