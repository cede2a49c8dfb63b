"""Prices whose cents are set in <sup>, as in `$24<sup>99</sup>`."""

import re

from selectolax.lexbor import LexborNode

# Python takes both for whitespace, so any that are left over part the words, as other superscripts do.
UP, DOWN = "\x1c", "\x1d"

_SIGN = r"(?:[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|CAD|AUD)\b)"
_CENTS = re.compile(rf"\s*(?P<inner>€?)\s*(?P<point>[.,]?)\s*(?P<digits>\d\d)(?P<rest>\s*{_SIGN})?[\s*]*")
_WHOLE = re.compile(
    rf"(?P<sign>{_SIGN}\s*)?(?<![\d.,])(?P<whole>\d{{1,3}}(?:[.,]\d{{3}})+|\d+)(?P<point>[.,]?)(?P<after>\s*€)?$"
)
_SIGN_FOLLOWS = re.compile(rf"\s*{_SIGN}(?!\s*\d)")


def may_be_cents(node: LexborNode) -> bool:
    """A footnote's mark is usually a link."""
    is_in_link = node.parent is not None and node.parent.tag == "a"
    is_note = is_in_link and node.prev is None
    return bool(_CENTS.fullmatch(node.text())) and not is_note and node.css_first("a") is None


def lowered(line: str) -> str:
    """Cents between UP and DOWN, joined to their price. Two bare digits need a currency: 10<sup>12</sup> is a power."""
    parts = line.split(UP)
    for index in range(1, len(parts)):
        raised, _, following = parts[index].partition(DOWN)
        before = parts[index - 1].rstrip()
        cents, price = _CENTS.fullmatch(raised), _WHOLE.search(before, max(0, len(before) - 40))
        if not (cents and price) or not (
            cents["point"] == "."
            or any((price["sign"], price["after"], cents["inner"], cents["rest"], _SIGN_FOLLOWS.match(following)))
        ):
            parts[index] = f" {parts[index]}"
            continue
        point = "," if "." in price["whole"] else "."
        sign = price["after"] or cents["inner"] or cents["rest"] or ""
        parts[index - 1] = before[: price.end("whole")]
        parts[index] = f"{point}{cents['digits']}{sign} {following}"
    return "".join(parts)
