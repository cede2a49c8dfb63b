"""What the two exports have in common."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

Json = dict[str, Any]


@dataclass
class Message:
    """What a person saw of one message. Offsets count characters of `text`."""

    is_question: bool
    text: str
    sent_at: datetime | None
    model: str | None = None
    urls: list[str] = field(default_factory=list)
    spans: list[Json] = field(default_factory=list)
    # Citations for which the export gives no web address.
    lost: int = 0

    def extend(self, other: "Message", gap: str) -> None:
        self.text += gap if self.text and other.text else ""
        shift = len(self.text)
        self.spans += [span | {end: span[end] + shift for end in ("start_index", "end_index")} for span in other.spans]
        self.text += other.text
        self.urls += other.urls
        self.lost += other.lost
        self.model, self.sent_at = other.model or self.model, other.sent_at or self.sent_at


def exchanges(messages: Iterable[Message]) -> Iterator[tuple[Message, Message]]:
    """Each question with its answer, which is all that the assistant said before the next question."""
    question, answer = Message(True, "", None), Message(False, "", None)
    for message in messages:
        if message.is_question:
            if answer.text.strip():
                yield question, answer
            question, answer = message, Message(False, "", None)
        elif message.text.strip():
            answer.extend(message, "\n\n")
    if answer.text.strip():
        yield question, answer


def branch(nodes: Mapping[Any, Json], leaf: object, parent_key: str) -> list[Json]:
    """From the first message to `leaf`. Other nodes are questions since edited, and answers since regenerated."""
    path: dict[object, Json] = {}
    while leaf in nodes and leaf not in path:
        path[leaf] = nodes[leaf]
        leaf = nodes[leaf].get(parent_key)
    return list(path.values())[::-1]


def web_urls(values: Iterable[object]) -> list[str]:
    urls = (value.strip() for value in values if isinstance(value, str))
    return list(dict.fromkeys(url for url in urls if re.match(r"https?://\S", url, re.IGNORECASE)))


def from_utf16(text: str) -> list[int]:
    """The place in `text` of each offset as JavaScript counts them, with two for an emoji."""
    return [place for place, character in enumerate(f"{text} ") for _ in range(1 + (character > "\uffff"))]
