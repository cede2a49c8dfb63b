"""Text that is data and no web page: feeds by their items, and CSV by its cells."""

import csv
import io
import re
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from citeaudit.ingest.web import html_page, html_text

_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)[\s>]")
_FIRST_ELEMENT = re.compile(r"<[A-Za-z]")
_FEED_TEXTS = {"title", "subtitle", "description", "summary", "content", "encoded", "pubDate", "published"}
# Prose has a space after its commas, and a number has digits on both sides.
_HEADER = re.compile(r"(?!.*(?:, |\d,\d{3}(?!\d))).*,")
_ROWS_TO_TELL = 50


def is_feed(text: str) -> bool:
    first = _FIRST_ELEMENT.search(text, 0, 4096)
    return bool(first and text[:100].lstrip().startswith("<") and _FEED.match(text, first.start()))


def read_feed(text: str) -> dict[str, Any]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError:
        # Many feeds are not well formed, and HTML's parser forgives that.
        loose = re.sub(r"<(/?)title\b", r"<\1p", text.replace("<![CDATA[", "").replace("]]>", ""))
        return {"visible_text": html_page.read(loose)["visible_text"]}
    title, lines = None, []
    for element in root.iter():
        name = element.tag.rpartition("}")[2]
        if name in _FEED_TEXTS:
            lines.append(html_text.of_fragment(" ".join(element.itertext())))
            title = title or (lines[-1][:500] if name == "title" else None)
    return {"title": title, "visible_text": "\n".join(filter(None, lines))}


def read_plain(text: str, content_type: str) -> dict[str, Any]:
    try:
        if delimiter := _delimiter(text, content_type):
            text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in _rows(text, delimiter))
    except csv.Error:
        pass  # It is no table after all.
    return {"visible_text": html_text.tidy_lines(text)}


def is_declared_csv(content_type: str) -> bool:
    return content_type.partition(";")[0].strip().lower().endswith(("csv", "comma-separated-values"))


def _delimiter(text: str, content_type: str) -> str | None:
    """Files are often served as plain text, so a header above rows of its own width is a table too."""
    start = text[:200_000]
    widths = {mark: [len(row) for row in islice(filter(None, _rows(start, mark)), _ROWS_TO_TELL)] for mark in "\t;,"}
    # The last row may be cut.
    even = [mark for mark, found in widths.items() if len(found) > 2 and len(set(found[:-1])) == 1 and found[0] > 1]
    if is_declared_csv(content_type):
        return even[0] if even else max(widths, key=lambda mark: sum(width > 1 for width in widths[mark]))
    return "," if even == [","] and _HEADER.match(start) else None


def _rows(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
