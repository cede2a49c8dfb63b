"""The four card types, read from Markdown files with YAML front matter. What does not fit is refused."""

import graphlib
import hashlib
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from citeaudit.core import files, terminal, yaml_files
from citeaudit.core.errors import UserError
from citeaudit.core.text_files import read_text
from citeaudit.core.yaml_files import Strict
from citeaudit.stock import front_matter
from citeaudit.stock.conditions import Condition
from citeaudit.stock.families import family
from citeaudit.stock.ledger import read_ledger

CARD_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
_PLACEHOLDER = "TODO"

_warn_once = cache(terminal.warn)


def _written(text: str) -> str:
    if text.startswith(_PLACEHOLDER):
        raise ValueError(f"is not filled in. Write it, without {_PLACEHOLDER} at the start")
    if not any(character.isalnum() for character in text):
        raise ValueError("is not filled in. Write it, with at least one letter or digit")
    return text


Text = Annotated[str, AfterValidator(_written)]


class Links(Strict):
    """The whole vocabulary. A fall spreads along the first two."""

    rests_on: list[Text] = []
    answered_by: list[Text] = []
    contradicts: list[Text] = []
    supersedes: list[Text] = []


class Front(Strict):
    # For each link that this type may have, the types that it may point at.
    targets: ClassVar[dict[str, tuple[str, ...]]]
    type: str
    title: Text
    author: Text
    family: Annotated[Text, AfterValidator(family)]
    links: Links = Links()

    @model_validator(mode="after")
    def _check_link_names(self) -> Self:
        for link, parents in self.links:
            if parents and link not in self.targets:
                raise ValueError(f"`links.{link}`: a card of type {self.type} may only have {', '.join(self.targets)}")
        return self


class Ending(Strict):
    kind: Literal["answer", "range", "tradeoff"]
    text: Text
    conditions: list[Text] = []

    @model_validator(mode="after")
    def _check_conditions(self) -> Self:
        if self.kind == "range" and not self.conditions:
            raise ValueError("a range needs its `conditions`")
        return self


class Question(Front):
    targets: ClassVar = {"answered_by": ("anchor", "derivation", "tradeoff"), "supersedes": ("question",)}
    scope: Text
    not_asked: list[Text] = Field(min_length=1)
    confirmed_by: Text
    ending: Ending | None = None

    @model_validator(mode="after")
    def _check_ending(self) -> Self:
        if self.ending and not self.links.answered_by:
            raise ValueError("`links.answered_by`: an ending needs the cards that it rests on")
        return self


class Anchor(Front):
    targets: ClassVar = {"contradicts": ("anchor", "derivation"), "supersedes": ("anchor",)}
    document: Text
    page: Text
    span: Text
    collected_by: Text
    answers_to: Text
    falls_when: Text
    url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    key: Text | None = None

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if self.url and self.key:
            raise ValueError("`key`: an anchor is quoted (`url`) or measured (`key`). Keep one")
        if self.key:
            self.falls_when = re.sub(r"\s+#.*", "", self.falls_when)
            Condition.parse(self.key, self.falls_when)
        return self

    @property
    def condition(self) -> Condition | None:
        return Condition.parse(self.key, self.falls_when) if self.key else None


class Derivation(Front):
    targets: ClassVar = {
        "rests_on": ("anchor", "derivation"),
        "contradicts": ("anchor", "derivation"),
        "supersedes": ("derivation",),
    }
    step: Text
    breaking_point: Text

    @model_validator(mode="after")
    def _check_parents(self) -> Self:
        if not self.links.rests_on:
            raise ValueError("`links.rests_on`: a derivation needs at least one parent")
        return self


class Side(Strict):
    author: Text
    entries: list[Text] = []


class CostSide(Side):
    has_not_seen_benefits: bool

    @field_validator("has_not_seen_benefits")
    @classmethod
    def _must_attest(cls, value: bool) -> bool:
        if not value:
            raise ValueError("the cost side must be written by someone who has not seen the benefit side")
        return value


class Tradeoff(Front):
    targets: ClassVar = {"rests_on": ("anchor", "derivation"), "supersedes": ("tradeoff",)}
    benefits: Side | None = None
    costs: CostSide | None = None

    @model_validator(mode="after")
    def _check_identities(self) -> Self:
        if self.costs and self.costs.author.casefold() == (self.benefits or self).author.casefold():
            raise ValueError("`costs.author`: the cost side needs another author than the benefit side")
        return self


TYPES: dict[str, type[Front]] = {"question": Question, "anchor": Anchor, "derivation": Derivation, "tradeoff": Tradeoff}


@dataclass(frozen=True)
class Card:
    id: str
    front: Front
    notes: str
    text: str

    @property
    def content_hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def condition(self) -> Condition | None:
        return self.front.condition if isinstance(self.front, Anchor) else None

    def as_json(self) -> dict[str, Any]:
        return self.front.model_dump(exclude_none=True) | {
            "id": self.id,
            "content_hash": self.content_hash,
            "links": [{"link": link, "parent": parent} for link, parents in self.front.links for parent in parents],
            "notes": self.notes,
            **({"measure": asdict(self.condition)} if self.condition else {}),
            **({"can_never_fall": True} if self.condition and self.condition.why_never_met else {}),
        }


def card_texts(folder: Path) -> dict[str, str]:
    return {path.stem: read_text(path) for path in sorted(folder.glob("*.md")) if files.is_card(path)}


def read_stock(folder: Path) -> dict[str, Card]:
    return parse_stock(card_texts(folder), lambda card: _is_on_record(folder, card))


def _is_on_record(folder: Path, card: Card) -> bool:
    """Whether this very text was checked or published, as it may have been by a version that refused less."""
    published = (folder.parent / "editions").glob(f"[0-9]*/stock/{card.id}.md")
    return any(entry.get("content_hash") == card.content_hash for entry in read_ledger(folder)) or any(
        read_text(path) == card.text for path in published
    )


def parse_stock(texts: dict[str, str], is_on_record: Callable[[Card], bool]) -> dict[str, Card]:
    cards = {card_id: _parse(card_id, text) for card_id, text in texts.items()}
    for card in cards.values():
        _check_links(card, cards)
        if card.condition and (cause := card.condition.why_never_met):
            message = f"stock/{card.id}.md: `falls_when`: it can never be met, since {cause}."
            if not is_on_record(card):
                raise UserError(message)
            _warn_once(f"{message} The card is unverified until then.")
    parents = {
        card.id: [p for link, ids in card.front.links if link != "contradicts" for p in ids] for card in cards.values()
    }
    try:
        graphlib.TopologicalSorter(parents).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        raise UserError(f"stock/{cycle[0]}.md: `links`: these form a cycle: {' > '.join(cycle)}. Remove one.") from None
    return cards


def _parse(card_id: str, text: str) -> Card:
    name = f"stock/{card_id}.md"
    if not CARD_ID.fullmatch(card_id):
        raise UserError(f"{name}: a card's file name may hold only a-z, 0-9, - and _. Rename it.")
    if not (parts := re.match(r"\s*--- *\n(.*?)\n--- *(?:\n|$)(.*)", text, re.DOTALL)):
        raise UserError(
            f"{name}: it has no front matter between two lines of ---. Add it, as `citeaudit stock new` does,"
            " or move the file out of stock/."
        )
    data = front_matter.parse(parts[1], name)
    if str(data.get("type")) not in TYPES:
        raise UserError(f"{name}: `type`: it must be one of {', '.join(TYPES)}.")
    card = Card(card_id, yaml_files.validate(TYPES[data["type"]], data, name), parts[2].strip(), text)
    for remark in _remarks(card.front.model_dump()):
        if not re.search(rf"{re.escape(remark)}['\"]", parts[1]):
            _warn_once(
                f"{name}: `{remark}` is read as part of the text before it. If it is a comment, put it on a line of"
                " its own. If it is not, put the whole text in quotes."
            )
    return card


def _remarks(value: object) -> list[str]:
    """The ends of texts that look like comments."""
    if isinstance(value, dict | list):
        return [found for part in (value.values() if isinstance(value, dict) else value) for found in _remarks(part)]
    return re.findall(r"(?<!\S)# .*", value) if isinstance(value, str) else []


def _check_links(card: Card, cards: dict[str, Card]) -> None:
    for link, parents in card.front.links:
        for parent in parents:
            place = f"stock/{card.id}.md: `links.{link}`"
            if parent not in cards:
                raise UserError(f"{place}: there is no card {parent}. Write it, or remove the link.")
            if cards[parent].front.type not in card.front.targets[link]:
                raise UserError(f"{place}: {parent} must be of type {' or '.join(card.front.targets[link])}.")
    front = card.front
    is_tradeoff = isinstance(front, Question) and front.ending and front.ending.kind == "tradeoff"
    if is_tradeoff and not any(isinstance(cards[parent].front, Tradeoff) for parent in front.links.answered_by):
        raise UserError(f"stock/{card.id}.md: `links.answered_by`: it ends in a tradeoff, so link a tradeoff card.")
