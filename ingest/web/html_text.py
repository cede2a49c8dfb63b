"""The visible text of HTML: a line for each block, a tab between cells, footers and <noscript> kept."""

import re

from selectolax.lexbor import LexborHTMLParser

INVISIBLE_TAGS = ["script", "style", "template", "iframe", "title", "desc", "metadata", "noembed", "datalist"]
_BLOCKS = (
    "address, article, aside, blockquote, br, button, caption, center, dd, details, dialog, div, dl, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, noscript, ol, "
    "option, p, pre, section, select, summary, svg, table, text, textarea, tr, ul"
)
# Private-use characters stand for the structure until the whitespace is collapsed.
_LINE, _CELL, _SEAM = "\U0010fff0", "\U0010fff1", "\U0010fff2"
# Not between digit groups, where a space would cut "1" and ",200" apart.
_SEAM_AT_A_NUMBER = re.compile(rf"{_SEAM}(?:(?<=\d{_SEAM})(?=\w)|(?<=\w{_SEAM})(?=\d))")
_GROUP_SPACE = re.compile(r"[\xa0\u2009\u202f](?<=\d.)(?=\d{3}(?!\d))")
_GROUP = "\U0010fff3"
_UNSEEN = re.compile("[\x00\xad\u200b\u2060\ufeff]")


def readings(tree: LexborHTMLParser) -> tuple[str, str]:
    """The text with inline tags joined, and the lines that read differently at a number when they are spaced.

    `<b>1</b>,200` needs the first and `<span>10</span><span>20</span>` the second, so figures are sought in both.
    """
    if tree.body is None:
        return "", ""
    for selector, mark in ((_BLOCKS, _LINE), ("td, th", _CELL), ("sup, sub", " ")):
        for node in tree.body.css(selector):
            node.insert_before(mark)
            node.insert_after(mark)
    text = _collapse(tree.body.text(separator=_SEAM))
    spaced = (_SEAM_AT_A_NUMBER.sub(" ", line) for line in text.split(_LINE) if _SEAM_AT_A_NUMBER.search(line))
    return _lines(text), _lines(_LINE.join(spaced))


def tidy_lines(text: str) -> str:
    """Plain text in the same form as a page's."""
    return _lines(_collapse(_LINE.join(text.splitlines()).replace("\t", _CELL)))


def _collapse(text: str) -> str:
    """A no-break space between digit groups is a thousands separator, and survives."""
    return " ".join(_GROUP_SPACE.sub(_GROUP, _UNSEEN.sub("", text)).split())


def _lines(text: str) -> str:
    lines = []
    for line in " ".join(text.replace(_SEAM, "").split()).replace(_GROUP, "\u202f").split(_LINE):
        if _CELL in line:
            line = "\t".join(filter(None, map(str.strip, line.split(_CELL))))
        if line := line.strip():
            lines.append(line)
    return "\n".join(lines)
