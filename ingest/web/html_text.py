"""The visible text of HTML: a line for each block, a tab between cells, footers and <noscript> kept."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

from citeaudit.ingest.web import raised_cents

INVISIBLE_TAGS = ["script", "style", "template", "iframe", "title", "desc", "metadata", "noembed", "datalist", "option"]
_BLOCKS = (
    "address, article, aside, blockquote, br, button, caption, center, dd, details, dialog, div, dl, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, noscript, ol, "
    "p, pre, section, select, summary, svg, table, text, textarea, tr, ul"
)
# Control characters stand for the structure until the whitespace is collapsed.
LINE, _CELL, _SEAM, _GROUP = "\x01", "\x02", "\x03", "\x04"
# Not before "," or ".", where a space would cut "1" and ",200" apart.
_SEAM_AT_A_NUMBER = re.compile(rf"{_SEAM}(?:(?<=\d{_SEAM})(?=\w)|(?<=\w{_SEAM})(?=\d))")
_PRICE_TAG_CHARACTERS = 60
_BLANK = f" \t\r\n{_SEAM}{_CELL}"
_UNSEEN = "\x00\xad\u200b\u2060\ufeff"
_GROUP_SPACES = {space: re.compile(rf"{space}(?<=\d.)(?=\d{{3}}(?!\d))") for space in "\xa0\u2009\u202f"}


def readings(tree: LexborHTMLParser) -> tuple[str, str]:
    """The text with inline tags joined, and the lines that read differently at a number when they are spaced.

    `<b>1</b>,200` needs the first and `<span>10</span><span>20</span>` the second, so figures are sought in both.
    """
    if tree.body is None:
        return "", ""
    for selector, mark in ((_BLOCKS, LINE), ("td, th", _CELL)):
        for node in tree.body.css(selector):
            node.insert_before(mark)
            node.insert_after(mark)
    for node in tree.body.css("sup, sub"):
        is_cents = node.tag == "sup" and raised_cents.may_be_cents(node)
        node.insert_before(raised_cents.UP if is_cents else " ")
        node.insert_after(raised_cents.DOWN if is_cents else " ")
    lines, spaced = _split(tree.body.text(separator=_SEAM)), []
    for index, line in enumerate(lines):
        if raised_cents.UP in line:
            lines[index] = raised_cents.lowered(line.replace(_SEAM, ""))
            # In a sentence, two raised digits after a price may as well be a footnote's mark.
            if len(one_line(lines[index])) > _PRICE_TAG_CHARACTERS:
                spaced.append(_SEAM_AT_A_NUMBER.sub(" ", line))
            elif _SEAM_AT_A_NUMBER.search(line):
                spaced.append(raised_cents.lowered(_SEAM_AT_A_NUMBER.sub(" ", line).replace(_SEAM, "")))
        elif _SEAM in line and _SEAM_AT_A_NUMBER.search(line):
            spaced.append(_SEAM_AT_A_NUMBER.sub(" ", line))
    return _joined(lines), _joined(spaced)


def of_fragment(text: str) -> str:
    """A string from JSON-LD or a feed, which may be HTML or plain."""
    if not re.search(r"</\w|<(?:br|p|img)\b", text):
        return tidy_lines(html.unescape(text))
    tree = LexborHTMLParser(text)
    tree.strip_tags(INVISIBLE_TAGS, recursive=True)
    return readings(tree)[0]


def tidy_lines(text: str) -> str:
    """Plain text in the same form as a page's."""
    return _joined(_split(LINE.join(text.splitlines()).replace("\t", _CELL)))


def one_line(text: str) -> str:
    """The text of a node that `readings` has marked, without its structure."""
    return " ".join(text.replace(LINE, " ").replace(_CELL, " ").split())


def _split(text: str) -> list[str]:
    """A no-break space between digit groups is a thousands separator, and survives."""
    for character in _UNSEEN:
        text = text.replace(character, "")
    for space, between_groups in _GROUP_SPACES.items():
        text = between_groups.sub(_GROUP, text) if space in text else text
    return [line for part in text.split(LINE) if (line := part.strip(_BLANK))]


def _joined(lines: list[str]) -> str:
    tidied = (" ".join(line.replace(_SEAM, "").split()) for line in lines)
    rows = ("\t".join(filter(None, map(str.strip, line.split(_CELL)))) if _CELL in line else line for line in tidied)
    return "\n".join(filter(None, rows)).replace(_GROUP, "\u202f")
