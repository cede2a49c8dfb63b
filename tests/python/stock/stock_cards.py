import copy

import yaml

from citeaudit.stock.stock import Stock, record_check

_COMMON = {"title": "A finding", "author": "ann", "family": "Claude"}
_ANCHOR = {
    "type": "anchor",
    "document": "d",
    "page": "p",
    "span": "raised $40 million",
    "collected_by": "c",
    "answers_to": "a",
}
_CARDS = {
    "quoted": _ANCHOR | {"falls_when": "It is withdrawn."},
    "measured": _ANCHOR | {"key": "pair_pass.latest.all.all", "falls_when": "ci_low above 0.5"},
    "step": {
        "type": "derivation",
        "links": {"rests_on": ["measured"]},
        "step": "So.",
        "breaking_point": "It does not follow.",
    },
    "choice": {
        "type": "tradeoff",
        "links": {"rests_on": ["quoted"]},
        "benefits": {"author": "ann", "entries": ["Good."]},
    },
    "ask": {
        "type": "question",
        "scope": "s",
        "not_asked": ["n"],
        "confirmed_by": "olu",
        "links": {"answered_by": ["step"]},
        "ending": {"kind": "answer", "text": "No."},
    },
}


def card_text(like, notes="", **changes):
    """A change to None removes the field."""
    front = _COMMON | copy.deepcopy(_CARDS.get(like, {})) | changes
    text = yaml.safe_dump({key: value for key, value in front.items() if value is not None})
    return f"---\n{text}---\n{notes}"


def write_cards(folder, notes="", **changes):
    """A stock with each type of card."""
    folder.mkdir(exist_ok=True)
    for name in {**_CARDS, **changes}:
        (folder / f"{name}.md").write_text(card_text(name, notes, **changes.get(name, {})))
    return folder


def add_cards_with_a_past(folder):
    def write(name, like="quoted", **changes):
        (folder / f"{name}.md").write_text(card_text(like, **({"title": name} | changes)))

    def check(name, verdict):
        facts = {"by": "bo", "model_family": "human", "method": "Read.", "note": None, "cost": None}
        record_check(Stock.read(folder), name, verdict=verdict, **facts)

    for name in ("restored", "mended", "old-name", "withdrawn"):
        write(name)
        check(name, "fail")
    for name in ("restored", "mended"):
        write(name, page="Another")
        check(name, "pass")
    write("restored")
    (folder / "old-name.md").rename(folder / "new-name.md")
    (folder / "withdrawn.md").unlink()
    write("unchecked", links={"supersedes": ["mended"]})
    write("leaning", "step", links={"rests_on": ["unchecked", "mended"]})
