"""Claude's export. Its citations are spans of the text, as in the API's replies."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from citeaudit.ingest.imports.chats.turns import Json, Message, branch, from_utf16, web_urls


def messages(conversation: Json) -> Iterator[Message]:
    for message in _current(conversation):
        sent_at = _time(message.get("created_at") or conversation.get("created_at"))
        read = Message(message["sender"] == "human", "", sent_at)
        gap = ""
        for block in message.get("content") or [{"type": "text", "text": message.get("text")}]:
            if block.get("type") == "text":
                read.extend(_block(block), gap)
            # Neighbouring blocks may be parts of one sentence; text on either side of a search is not.
            gap = "" if block.get("type") == "text" and not read.is_question else "\n\n"
        yield read


def _current(conversation: Json) -> list[Json]:
    """Where messages name their parents, the current branch is the one that was written in last."""
    listed: list[Json] = conversation["chat_messages"] or []
    nodes = {message["uuid"]: message for message in listed if message.get("uuid")}
    if not any(message.get("parent_message_uuid") in nodes for message in listed):
        return listed
    leaf = conversation.get("current_leaf_message_uuid")
    if leaf not in nodes:
        leaf = max(reversed(nodes), key=lambda key: nodes[key].get("created_at") or "")
    return branch(nodes, leaf, "parent_message_uuid")


def _time(value: str | None) -> datetime | None:
    if not value:
        return None
    moment = datetime.fromisoformat(value)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _block(block: Json) -> Message:
    read = Message(False, block.get("text") or "", None)
    cited = []
    for citation in block.get("citations") or []:
        urls = web_urls([(citation.get("details") or {}).get("url") or citation.get("url")])
        start, end = citation.get("start_index"), citation.get("end_index")
        read.urls += urls
        read.lost += not urls
        if urls and isinstance(start, int) and isinstance(end, int) and 0 <= start <= end:
            cited.append((urls[0], start, end))
    places = _places(read.text, [offset for _, *offsets in cited for offset in offsets])
    read.spans = [
        {
            "url": url,
            "start_index": places[start],
            "end_index": places[min(end, len(places) - 1)],
            "kind": "cited_block",
        }
        for url, start, end in cited
        if start < len(places)
    ]
    return read


def _places(text: str, offsets: list[int]) -> Sequence[int]:
    """The export does not say whether an emoji counts as one or two. Cited words begin and end where words do."""
    characters = range(len(text) + 1)
    if not offsets or max(text, default="") <= "\uffff":
        return characters
    starts = {word.start() for word in re.finditer(r"\S+", text)}
    ends = {word.end() for word in re.finditer(r"\S+", text)} | {word.end() for word in re.finditer(r"\w+", text)}

    def fit(places: Sequence[int]) -> int:
        edges = (starts, ends)
        return sum(places[at] in edges[index % 2] if at < len(places) else -1 for index, at in enumerate(offsets))

    return max(characters, from_utf16(text), key=fit)
