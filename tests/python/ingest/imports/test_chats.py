"""The data exports of ChatGPT and Claude, in each of their shapes."""

import json
import zipfile
from datetime import date, datetime

import pytest

from citeaudit.core.errors import UserError
from citeaudit.ingest.imports.chats import export
from citeaudit.ingest.imports.chats.selection import Tally, Wanted, chat_rows
from tests.python.scoring import Cases

OPENING = "Good news 🎉🎉🎉🎉🎉🎉 for all who asked. "
FOUNDED, STAFF = "Acme was founded in Oslo in 2012.", "It now employs 340 people in Bergen."
A, B, C = "https://chats.example/a_(1)", "https://chats.example/b", "https://chats.example/c"
SECRET, NOON = "zebrasecret", 1_788_350_400


def token(*fields):
    return "\ue200" + "\ue202".join(fields) + "\ue201"


def offset(text, part, unit):
    before = text[: text.index(part)]
    return len(before.encode("utf-16-le")) // 2 if unit == "utf16" else len(before)


def said(role, text, metadata=None, **more):
    content = {"content_type": "text", "parts": [text]}
    return {"author": {"role": role}, "create_time": NOON, "content": content, "metadata": metadata or {}} | more


def chatgpt(shape):
    kind, _, unit = shape.partition(" ")
    one, two = token("cite", "turn0search1", "turn0news51"), token("cite", "turn0search2")
    one, two = ("【3†source】", "【12†L3-L9】") if kind == "citations" else (one, two)
    name = token("entity", '["company","Acme","a maker of anvils"]')
    text = f"{OPENING}{FOUNDED.replace('Acme', name)} {one} {STAFF}{two}"
    refs = [{"turn_index": 0, "ref_type": t, "ref_index": n} for t, n in (("search", 1), ("news", 51), ("search", 2))]
    items = [{"url": A, "snippet": SECRET, "supporting_websites": [{"url": B}]}, {"url": C}]
    entries = [{"type": "grouped_webpages", "items": [item]} for item in items]
    if kind == "refs":
        items[0]["refs"], items[1]["refs"] = refs[:2], refs[2:]
    for entry, mark in zip(entries, (one, two), strict=True):
        entry |= {"matched_text": mark} if kind == "matched" else {}
        entry |= {"start_idx": offset(text, mark, unit)} if kind in ("matched", "offsets") else {}
    footnote = {"type": "sources_footnote", "sources": [{"url": f"https://{SECRET}.example/"}]}
    metadata = {"content_references": [*entries[::-1], footnote]}
    if kind == "citations":
        older = ((one, A), (one, B), (two, C))
        metadata = {"citations": [{"start_ix": offset(text, m, unit), "metadata": {"url": url}} for m, url in older]}
    path = [
        None,
        said("user", SECRET, {"is_visually_hidden_from_conversation": True}),
        said("user", f"A private {SECRET} question"),
        said("assistant", f"A private {SECRET} answer"),
        said("user", f"chatgpt {shape}?"),
        said("assistant", f"search({SECRET})", recipient="web"),
        said("tool", SECRET),
        said("assistant", text, metadata | {"model_slug": "gpt-5"}),
    ]
    mapping = {f"n{n}": {"id": f"n{n}", "parent": f"n{n - 1}" if n else None, "message": m} for n, m in enumerate(path)}
    mapping["left"] = {"parent": "n4", "message": said("assistant", f"{SECRET} {text}", metadata, create_time=NOON + 9)}
    return {"title": f"{SECRET} title", "current_node": "n7", "mapping": mapping}


def claude(unit):
    text = f"{OPENING}{FOUNDED} {STAFF}"
    citations = [
        {"start_index": (at := offset(text, part, unit)), "end_index": at + len(part), "details": {"url": url}}
        for part, url in ((FOUNDED, A), (FOUNDED, B), (STAFF, C))
    ]
    blocks = [
        {"type": "thinking", "thinking": SECRET},
        {"type": "text", "text": "Let me look 🔎 that up"},
        {"type": "tool_result", "content": [{"type": "text", "text": SECRET}]},
        {"type": "text", "text": text, "citations": citations},
    ]
    messages = [
        {"uuid": "q", "sender": "human", "content": [{"type": "text", "text": f"claude {unit}?"}]},
        {"uuid": "left", "sender": "assistant", "content": [{"type": "text", "text": SECRET}, *blocks]},
        {"uuid": "kept", "sender": "assistant", "content": blocks},
    ]
    for message in messages:
        message |= {"created_at": "2026-09-02T12:00:00Z", "parent_message_uuid": "q" if message["uuid"] != "q" else "0"}
    if unit == "characters":
        messages = [{key: message[key] for key in ("sender", "content", "created_at")} for message in messages[::2]]
    return {"name": SECRET, "chat_messages": messages}


SHAPES = ("refs", "matched utf16", "offsets characters", "offsets utf16", "citations characters", "citations utf16")
UNCITED = {"name": SECRET, "chat_messages": [{"sender": who, "text": SECRET} for who in ("human", "assistant")]}
CHATS = [*map(chatgpt, SHAPES), claude("characters"), claude("utf16"), UNCITED]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return path


def bring_in(lab):
    files = {"conversations-000.json": CHATS[:3], "conversations-001.json": CHATS[3:], "user.json": SECRET}
    return lab.citeaudit("import", "chats", zipped(lab.root / "chats.zip", files)).stderr


SCORING = Cases(prepare=bring_in)


def rows(path, wanted=None, tally=None):
    return list(chat_rows(path, wanted or Wanted(), tally or Tally()))


def saved(tmp_path, chats):
    (path := tmp_path / "conversations.json").write_text(json.dumps(chats))
    return path


@pytest.mark.parametrize("question", [*(f"chatgpt {s}?" for s in SHAPES), "claude characters?", "claude utf16?"])
def test_each_shape_gives_the_right_pairs(scored, question):
    found = scored.tuples("select claim, url from pairs where question = ?", question)
    assert sorted(found) == [(FOUNDED, A), (FOUNDED, B), (STAFF, C)]


def test_nothing_else_is_stored_and_twice_adds_nothing(lab):
    first, again = bring_in(lab), bring_in(lab)
    assert "Read 9 conversations with 15 answers, and took 8." in first
    assert "Left 7 answers with no web citation" in first
    assert "Imported 0 answers (8 already there)" in again
    assert "Acme" in lab.value("select list(a)::varchar from raw.answers as a")
    assert SECRET not in first + lab.value("select list(a)::varchar from raw.answers as a")
    assert [path for path in lab.root.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()] == []
    assert lab.tuples("select distinct engine, served_model, asked_at from raw.answers order by 1") == [
        (*who, datetime.fromisoformat("2026-09-02T12:00")) for who in (("chatgpt", "gpt-5"), ("claude", None))
    ]
    moved = lab.citeaudit("import", "chats", lab.root / "chats.zip", "--snapshot", "2026-09-30", "--match", "claude")
    assert "Moved 2 answers" in moved.stderr
    assert lab.value("select count(*) from raw.answers where snapshot = '2026-09-30'") == 2
    assert "import chats" in lab.citeaudit("import", "answers", lab.root / "chats.zip", expect=2).stderr


def test_a_zip_a_folder_and_a_file_are_the_same_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_CHUNK", 50)
    paths = [saved(tmp_path, CHATS), tmp_path, zipped(tmp_path / "e.zip", {"export/conversations.json": CHATS})]
    for encoding in ("utf-8-sig", "utf-16"):
        paths.append(tmp_path / encoding)
        paths[-1].write_text(json.dumps(CHATS, indent=1, ensure_ascii=False), encoding, newline="\r\n")
    [ids] = {tuple(row["answer_id"] for row in rows(path)) for path in paths}
    assert len(ids) == 8
    assert all(map(export.is_export, paths))


@pytest.mark.parametrize(
    ("wanted", "count"),
    [
        (Wanted(since=date(2026, 9, 2)), 8),
        (Wanted(since=date(2026, 9, 3)), 0),
        (Wanted(phrases=["CLAUDE", "chatgpt refs"]), 3),
        (Wanted(phrases=["in Bergen"]), 8),
        (Wanted(uncited=True), 15),
    ],
)
def test_flags_choose_the_answers_and_the_rest_are_counted(tmp_path, wanted, count):
    assert len(rows(saved(tmp_path, CHATS), wanted, tally := Tally())) == count == 15 - tally.left.total()


def test_other_tokens_half_an_emoji_and_an_odd_conversation(tmp_path):
    text = f"See {token('url', 'the [new] site', 'https://chats.example/a b')}.{token('image_group', '{}')} \udc00"
    mapping = {"a": {"message": said("assistant", text + token("cite", "turn0search9"))}}
    [row] = rows(saved(tmp_path, [{"mapping": 3}, {"current_node": "a", "mapping": mapping}]), tally=(tally := Tally()))
    assert row["answer"] == "See [the new site](https://chats.example/a%20b). \ufffd"
    assert (tally.lost_citations, tally.unreadable) == (1, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(CHATS)[:-1], "cut short at conversation 10"),
        (json.dumps(CHATS)[:-20], "cut short at conversation 9"),
        ('[{"mapping":' + "[" * 50_000, "damaged"),
        (json.dumps([{"mapping": "x" * 200_000}]), "over the limit of 100,000 characters"),
        ('[{"engine": "e"}]', "import answers"),
        ("", "not a data export"),
        ("PK\x03\x04 and no more", "damaged or unfinished zip"),
    ],
    ids=range(7),
)
def test_a_bad_export_is_refused_without_being_quoted(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(export, "MAX_CONVERSATION_CHARACTERS", 100_000)
    monkeypatch.setattr(export, "_CHUNK", 1_000)
    (path := tmp_path / "export").write_text(content)
    with pytest.raises(UserError, match=message) as error:
        rows(path)
    assert SECRET not in str(error.value)


def test_a_zip_needs_conversations_within_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_EXPORT_MB", 0.001)
    for name, message in (("conversations.json", "over the limit"), ("user.json", "holds no conversations.json")):
        with pytest.raises(UserError, match=message):
            rows(zipped(tmp_path / "e.zip", {name: CHATS}))
