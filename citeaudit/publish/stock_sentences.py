"""The sentences that the pages, llms-full.txt and `stock status` share. Each names a card in its own way."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from citeaudit.publish.anchor_words import Card, day
from citeaudit.publish.formats import percent, whole
from citeaudit.publish.stock_export import Stock

Row = dict[str, Any]

# What a card rests on, for each kind of path.
CAUTIONS = {
    "fallen": "a fallen anchor",
    "unverified": "an unverified anchor",
    "failed": "a failed check",
    "superseded": "a superseded card",
    "moved": "an anchor moved after a fall",
    "disputed": "a card with an open finding",
    "incomplete": "an incomplete tradeoff",
}
_TERMS = {"falls_when": "condition", "key": "key", "url": "address", "span": "span", "breaking_point": "breaking point"}
_HEADLINES = {
    "pair_pass.latest.all.all": "Citations for a figure that led to a readable page that holds it",
    "claim_pass.latest.all.all": "Sentences with a figure for which at least one citation did",
}
_STALE = {
    "card_rewritten": "the card has been rewritten since",
    "parent_rewritten": "a card that it rests on has been rewritten since",
    "card_removed": "the card has been removed since",
}
_DECIDED = {"adopt": "adopted", "adopt-with-changes": "adopted with changes", "reject": "rejected"}
_ACTS = {
    ("check", "pass"): "{who} checked and passed {cards}",
    ("check", "fail"): "{who} checked and failed {cards}",
    ("finding", "missing"): "{who} named a measurement missing from {cards}",
    ("finding", None): "{who} attacked {cards}, with the verdict “{verdict}”",
    ("resolution", None): "{who} {verdict} a finding on {cards}",
    ("proposal", None): "{who} made a proposal on {cards}",
    ("decision", None): "{who} {verdict} what was proposed for {cards}",
    ("seal", None): "a blind comparison was sealed for “{question}”",
    ("preference", None): "{who} judged the blind comparison for “{question}”",
    ("opening", None): "the blind comparison for “{question}” was opened",
    ("stranger", None): "{who}, given only the export, attacked {cards}",
}


def share(entry: Row) -> str:
    return f"{percent(entry['rate'])} ({whole(entry['k'])} of {whole(entry['n'])})" if entry["n"] else "none scored"


def paths_beneath(card: Card) -> Iterator[tuple[str, list[str]]]:
    """Each kind of caution, with the cards from the one at fault to this one."""
    for kind in CAUTIONS:
        yield from ((kind, path.split(" > ")) for path in card[f"{kind}_paths"] if path != card["id"])


@dataclass(frozen=True)
class Sentences:
    """`text` is str, or Markup, whose `format` and `join` escape all that people wrote."""

    stock: Stock
    name: Callable[[str], str]
    text: type[str] = str

    def names(self, card_ids: Iterable[str], between: str = "; ") -> str:
        return self.text("{}").format(between).join(map(self.name, card_ids))

    def cautions(self, card: Card) -> dict[str, list[str]]:
        """The paths that lead to this card from one with something against it, the gravest first."""
        found: dict[str, list[str]] = {}
        for kind, path in paths_beneath(card):
            found.setdefault(f"Rests on {CAUTIONS[kind]}", []).append(self.names(path[:-1], " > ") + " > this card")
        return found

    def contradicting(self, card: Card) -> list[str]:
        link = {"link": "contradicts", "parent": card["id"]}
        return [other["id"] for other in self.stock["cards"] if link in other["links"]]

    def check(self, check: Row) -> str:
        verdict = "Passed" if check["verdict"] == "pass" else "Failed"
        return f"{verdict} by {check['identity']} ({check['family']}) on {day(check['recorded_at'])}"

    def check_notes(self, check: Row) -> str:
        notes = [
            "Not the author" if check["is_independent"] else "The author",
            "another family" if check["is_other_family"] else "the same family",
            check["is_stale"] and check["card_type"] != "removed" and "stale, since the card has been edited",
            check["is_open_failure"] and "still open",
        ]
        return f"{'; '.join(filter(None, notes))}."

    def attack(self, finding: Row) -> str:
        about = {"missed": "a missed measurement", "scope": "the scope"}.get(finding["about"], "the step")
        return f"{finding['identity']} ({finding['family']}), {day(finding['recorded_at'])}, on {about}"

    def staleness(self, finding: Row) -> str:
        return f"Stale: {_STALE[finding['stale_reason']]}." if finding["is_stale"] else ""

    def answer(self, finding: Row) -> str:
        if not finding["answer"]:
            return ""
        answered = f"{finding['status'].capitalize()} by {finding['answered_by']} on {day(finding['answered_at'])}"
        return f"{answered}: {finding['answer']}"

    def decision(self, decision: Row | None) -> str:
        return _DECIDED[decision["verdict"]] if decision else "undecided"

    def falls_of(self, card: Card) -> list[Row]:
        return [fall for fall in self.stock["falls"] if fall["card_id"] == card["id"]]

    def fall(self, fall: Row) -> list[str]:
        """What was found when it fell, and then each term with its old and new wording."""
        then = fall["card"]
        seen = f"Edition {fall['edition']}" if fall["edition"] else f"A build on {day(fall['seen_at'])}"
        lines = [f"{seen} showed it fallen. Found then: {then['finding_in_words']}"]
        if fall["is_removed"]:
            return [*lines, f"Its condition was: {_condition(then)}"]
        now = next(card for card in self.stock["cards"] if card["id"] == fall["card_id"])
        for term in fall["moved"]:
            old, new = (_condition(card) if term == "falls_when" else _quoted(card.get(term)) for card in (then, now))
            lines.append(f"Its {_TERMS[term]} was {old}, and is now {new}.")
        return lines

    def changes(self) -> list[str]:
        """Of the cards' texts and the headlines."""
        changes, lines = self.stock["changes"], []
        renamed = {*changes["renamed"], *changes["renamed"].values()}
        for change in ("added", "edited", "removed"):
            for card_id in (card_id for card_id in changes[change] if card_id not in renamed):
                terms = "".join(
                    f". Its {_TERMS[term]} was {_quoted(old)}, and is now {_quoted(new)}"
                    for term, (old, new) in changes["terms"].get(card_id, {}).items()
                )
                lines.append(self.text("{}: {}{}").format(change.capitalize(), self.name(card_id), terms))
        lines += [
            self.text("Renamed, with the same text: {}").format(self.name(c)) for c in changes["renamed"].values()
        ]
        for key, (before, after) in changes["headlines"].items():
            if (was := share(before) if before else "none scored") != share(after):
                lines.append(f"{_HEADLINES[key]}: {was} before, and {share(after)} now")
        return lines

    def acts(self) -> list[str]:
        """What the ledger has gained since the last edition."""
        return [
            self.text("On {day}, " + sentence + ".").format(
                day=day(act["at"]),
                who=act["identity"],
                verdict=_DECIDED.get(act["verdict"], act["verdict"]),
                cards=self.names(act["cards"]),
                question=act["question"],
            )
            for act in self.stock["changes"]["acts"]
            if (sentence := _ACTS.get((act["kind"], act["verdict"])) or _ACTS.get((act["kind"], None)))
        ]


def _quoted(text: str | None) -> str:
    return "none" if text is None else f"“{text}”"


def _condition(card: Card) -> str:
    if not card.get("measure"):
        return _quoted(card.get("falls_when"))
    return f"“{card['falls_when']}” ({card['condition_in_words'].lower().removesuffix('.')})"
