"""What is removed from evidence, and what only from errors."""

import pytest

from citeaudit.core import secrets


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(secrets, "_secrets", [])
    monkeypatch.setattr(secrets, "_words", set())


@pytest.mark.parametrize("login", ["research:s3cretpassw0rd", "research:password", "research", "research:"])
def test_ordinary_words_stay_in_evidence_and_leave_errors(login):
    secrets.remember_proxy(f"http://{login}@proxy.example:8080")
    secrets.remember("placeholder", "not-needed")
    text = "Its research: a placeholder password is not-needed, says https://a.example/research/blocked"
    assert (secrets.redact(text), secrets.redact_bytes(text.encode())) == (text, text.encode())
    assert secrets.redact_error("407 for research, placeholder") == "407 for [redacted], [redacted]"


@pytest.mark.parametrize(
    ("login", "leak"),
    [
        ("research:s3cret%2Fpass", "s3cret/pass"),
        ("research:s3cret%2Fpass", "s3cret%2Fpass"),
        ("research:password", "research:password"),
        ("research:password", "research%3Apassword"),
        ("research:password", "cmVzZWFyY2g6cGFzc3dvcmQ="),
        ("a1b2c3d4e5:", "a1b2c3d4e5"),
        (":s3cretpassw0rd", "s3cretpassw0rd"),
    ],
)
def test_a_secret_leaves_evidence_in_each_spelling(login, leak):
    secrets.remember_proxy(f"http://{login}@proxy.example:8080")
    assert secrets.redact(f"You sent {leak}.") == "You sent [redacted]."
