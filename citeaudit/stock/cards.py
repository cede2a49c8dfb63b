"""The four card types, read from Markdown files with YAML front matter. What does not fit is refused."""

import graphlib
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from citeaudit.core import yaml_files
from citeaudit.core.errors import UserError
from citeaudit.core.text_files import read_text
from citeaudit.core.yaml_files import Strict
from citeaudit.stock.families import family

CARD_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
_PLACEHOLDER = "TODO"
_FIELDS = "rate|value|k|n|ci_low|ci_high|cluster_ci_low|cluster_ci_high"
_CONDITION = re.compile(rf"({_FIELDS}) (above|below|at least|at most) (-?\d+(?:\.\d+)?)")


def _written(text: str) -> str:
    if text.startswith(_PLACEHOLDER) or not any(character.isalnum() for character in text):
        raise ValueError("is not filled in. Write it")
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
        if self.key and not _CONDITION.fullmatch(self.falls_when):
            raise ValueError(
                "`falls_when`: write it like `ci_low above 0.5`, from a field"
                f" ({_FIELDS.replace('|', ', ')}), a comparison (above, below, at least, at most) and a number"
            )
        return self

    @property
    def measure(self) -> dict[str, str] | None:
        found = _CONDITION.fullmatch(self.falls_when)
        if not (self.key and found):
            return None
        return {"key": self.key, "field": found[1], "comparison": found[2], "threshold": found[3]}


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

    def as_json(self) -> dict[str, Any]:
        return self.front.model_dump(exclude_none=True) | {
            "id": self.id,
            "content_hash": self.content_hash,
            "links": [{"link": link, "parent": parent} for link, parents in self.front.links for parent in parents],
            "notes": self.notes,
            **({"measure": self.front.measure} if isinstance(self.front, Anchor) and self.front.key else {}),
        }


def card_texts(folder: Path) -> dict[str, str]:
    return {path.stem: read_text(path) for path in sorted(folder.glob("*.md")) if path.name != "README.md"}


def read_stock(folder: Path) -> dict[str, Card]:
    return parse_stock(card_texts(folder))


def parse_stock(texts: dict[str, str]) -> dict[str, Card]:
    cards = {card_id: _parse(card_id, text) for card_id, text in texts.items()}
    for card in cards.values():
        _check_links(card, cards)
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
        raise UserError(f"{name}: it has no front matter between two lines of ---. See `citeaudit stock new`.")
    data = yaml_files.parse(parts[1], name, first_line=2)
    if str(data.get("type")) not in TYPES:
        raise UserError(f"{name}: `type`: it must be one of {', '.join(TYPES)}.")
    return Card(card_id, yaml_files.validate(TYPES[data["type"]], data, name), parts[2].strip(), text)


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
