"""An anchor's condition, and what was found for it, in words for someone who has never seen numbers.json."""

import re
from typing import Any

from citeaudit.publish.formats import interval, percent, plain, whole

Card = dict[str, Any]

_FIELDS = {
    "rate": "the rate",
    "value": "the value",
    "k": "the count",
    "n": "the sample size",
    "ci_low": "the lower end of the interval",
    "ci_high": "the upper end of the interval",
    "cluster_ci_low": "the lower end of the interval that allows for clustering",
    "cluster_ci_high": "the upper end of the interval that allows for clustering",
}


def day(moment: object) -> str:
    return str(moment)[:10]


def in_words(card: Card) -> dict[str, str | None]:
    """`card` may be from an older version's edition, which has no `evidence`."""
    if card["type"] != "anchor":
        return {"condition_in_words": None, "finding_in_words": None}
    return {"condition_in_words": _condition(card), "finding_in_words": _finding(card)}


def _condition(card: Card) -> str:
    if not (measure := card.get("measure")):
        return str(card["falls_when"])
    threshold = float(measure["threshold"])
    shown = f"{plain(100 * threshold)}%" if _is_share(card) else f"{threshold:,.12g}"
    return f"{_FIELDS[measure['field']].capitalize()} is {measure['comparison']} {shown}."


def _finding(card: Card) -> str:
    evidence = card.get("evidence") or {}
    if card.get("can_never_fall"):
        return "No figure could meet its condition, so it has not been tested."
    if card.get("measure") and card["measured_value"] is not None:
        return _measured(card, evidence)
    if card.get("measure") and evidence.get("finding", "").endswith(" is null"):
        return f"Its figure in numbers.json does not give {_FIELDS[card['measure']['field']]}."
    if card["fetched_at"]:
        return _quoted(card, evidence)
    return f"{card['anchor_finding'][0].upper()}{card['anchor_finding'][1:]}.".replace("Numbers.json", "numbers.json")


def _is_share(card: Card) -> bool:
    field, evidence = card["measure"]["field"], card.get("evidence") or {}
    return field == "rate" or ("ci_" in field and evidence.get("rate") is not None)


def _measured(card: Card, evidence: dict[str, Any]) -> str:
    field = card["measure"]["field"]
    tested = f"{_FIELDS[field].capitalize()} is {_tested(card)}"
    when = f" in the answers of {evidence['snapshot']}" if evidence.get("snapshot") else ""
    if evidence.get("rate") is None:
        return f"{tested}{when}."
    counted = f"{whole(evidence['k'])} of {whole(evidence['n'])} {_plural(evidence['unit'], evidence['n'])}"
    span = interval(evidence["ci_low"], evidence["ci_high"])
    found = f"{counted} ({percent(evidence['rate'])}){when}, with an interval of {span}."
    is_shown = field in ("k", "n") or (field in evidence and _tested(card) == percent(evidence[field]))
    return found if is_shown and "cluster" not in field else f"{found} {tested}."


def _tested(card: Card) -> str:
    """With as many decimals as it takes to see on which side of the threshold it lies."""
    scale, sign, least = (100, "%", 1) if _is_share(card) else (1, "", 4)
    value, threshold = scale * card["measured_value"], scale * float(card["measure"]["threshold"])
    side = (value > threshold, value < threshold)
    places = next(
        (p for p in range(least, 10) if (round(value, p) > threshold, round(value, p) < threshold) == side), least
    )
    return f"{value:.{places}f}%" if sign else f"{round(value, places):,.12g}"


def _plural(unit: str, count: int) -> str:
    unit = unit.replace("url", "URL")
    return unit if count == 1 else re.sub(r"(?= of |,|$)", "s", unit, count=1)


def _quoted(card: Card, evidence: dict[str, Any]) -> str:
    fetched, finding = day(card["fetched_at"]), card["anchor_finding"]
    when = (
        f"in an imported copy from {fetched} or earlier"
        if evidence.get("is_imported")
        else f"when fetched on {fetched}"
    )
    if finding.startswith("the span"):
        sentences = [f"The span was {'on the page' if card['standing'] == 'standing' else 'not on the page'} {when}."]
        if card["standing"] == "unverified":
            sentences = [f"The span was not in the part of the page that could be read {when}."]
    else:
        sentences = [f"The page {'was gone' if card['standing'] == 'fallen' else 'could not be read'} {when}."]
    if evidence.get("page_note") and card["standing"] != "standing":
        sentences.append(f"{evidence['page_note']}.")
    if evidence.get("last_fetched_at") and str(evidence["last_fetched_at"]) != str(card["fetched_at"]):
        sentences.append(
            f"A later try, on {day(evidence['last_fetched_at'])}, could not settle whether the span is back."
        )
    return " ".join(sentences)
