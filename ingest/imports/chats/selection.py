"""Which answers of an export are taken, as rows of raw.answers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from citeaudit.core.errors import UserError
from citeaudit.ingest.imports import answers, fields, url_lists
from citeaudit.ingest.imports.chats import chatgpt, claude, export
from citeaudit.ingest.imports.chats.turns import Json, Message, exchanges

NO_QUESTION = "(a question with no text)"
UNCITED = "with no web citation (--include-uncited takes them)"
# Half an emoji cannot be stored. One character takes its place, so that offsets hold.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Wanted:
    since: date | None = None
    phrases: Sequence[str] = ()
    uncited: bool = False


@dataclass
class Tally:
    conversations: int = 0
    unreadable: int = 0
    taken: int = 0
    lost_citations: int = 0
    cut_questions: int = 0
    left: Counter[str] = field(default_factory=Counter)


def chat_rows(path: Path, wanted: Wanted, tally: Tally, snapshot: date | None = None) -> Iterator[Json]:
    for conversation in export.conversations(path):
        tally.conversations += 1
        engine, read = ("chatgpt", chatgpt.messages) if "mapping" in conversation else ("claude", claude.messages)
        try:
            found = list(exchanges(read(conversation)))
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError, RecursionError):
            # Nobody can mend an export, so one odd conversation must not keep out the rest.
            tally.unreadable += 1
            continue
        title = str(conversation.get("title") or conversation.get("name") or "")
        for question, answer in found:
            asked_at = answer.sent_at or question.sent_at
            if reason := _reason_to_leave(wanted, title, question, answer, asked_at):
                tally.left[reason] += 1
                continue
            tally.taken += 1
            tally.lost_citations += answer.lost
            tally.cut_questions += len(question.text.strip()) > fields.MAX_FIELD_CHARACTERS
            content = _content(engine, question, answer, asked_at)
            yield answers.imported_row(content, path.absolute().name, tally.conversations, snapshot)
    if tally.unreadable == tally.conversations > 0:
        raise UserError(f"No conversation in {path.name} has a form that is known. Import the export unchanged.")


def _reason_to_leave(
    wanted: Wanted, title: str, question: Message, answer: Message, asked_at: datetime | None
) -> str | None:
    if wanted.since and not asked_at:
        return "with no date"
    if wanted.since and asked_at and asked_at.date() < wanted.since:
        return f"from before {wanted.since}"
    if wanted.phrases:
        # The addresses of links are left out, or `chatgpt` would match every utm_source.
        words = _folded("\n".join((title, question.text, re.sub(r"\]\(http\S+", "]", answer.text))))
        if not any(_folded(phrase) in words for phrase in wanted.phrases):
            return "without the words of --match"
    if not answer.urls and not wanted.uncited:
        return UNCITED
    if len(answer.text) > answers.MAX_ANSWER_CHARACTERS or len(set(answer.urls)) > url_lists.MAX_SOURCES:
        return f"over the limit of {answers.MAX_ANSWER_CHARACTERS:,} characters or {url_lists.MAX_SOURCES:,} sources"
    return None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _content(engine: str, question: Message, answer: Message, asked_at: datetime | None) -> Json:
    asked = unicodedata.normalize("NFC", _storable(question.text)).strip()[: fields.MAX_FIELD_CHARACTERS]
    return {
        "engine": engine,
        "question": asked or NO_QUESTION,
        "answer": _storable(answer.text),
        "asked_at": asked_at,
        "status": "OK",
        "served_model": _storable(str(answer.model)) if answer.model else None,
        "sources": [{"url": _storable(url)} for url in dict.fromkeys(answer.urls)],
        "spans": [span | {"url": _storable(span["url"])} for span in answer.spans],
    }


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
