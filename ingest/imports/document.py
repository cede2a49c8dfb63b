"""One answer or report saved as Markdown, text or HTML, as the Markdown that the models bind."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from citeaudit.core import text_files
from citeaudit.core.errors import UserError
from citeaudit.ingest.web import content, html_text

MAX_DOCUMENT_MB = 20
UNREAD_TAGS = ["nav", "button", "svg", "pre", *html_text.INVISIBLE_TAGS]


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    # Whether the text was made from another format, so that its lines are not the file's.
    is_converted: bool = False
    html: str | None = None


def read_document(path: Path) -> Document:
    data = text_files.read_bytes(path, MAX_DOCUMENT_MB)
    head = data[:4096].decode(text_files.guess_encoding(data), "replace").encode()
    if content.media_of(head, "") in ("pdf", "other"):
        raise UserError(f"{path.name} is not Markdown, text or HTML. Save it as one of those, with its links.")
    is_html = path.suffix.lower() in (".html", ".htm", ".xhtml") or re.match(
        rb"(?is)\W*(<!--.*?-->\s*)?<?(!doctype html|html|body)\b", data[:2000]
    )
    html = html_to_unicode(None, data)[1] if is_html else None
    text = text_files.decode(data, path.name) if html is None else _markdown(html)
    if not text.strip():
        raise UserError(f"{path.name} holds no text.")
    return Document(path.name, text, html is not None, html)


def _markdown(html: str) -> str:
    tree = LexborHTMLParser(html)
    tree.strip_tags(UNREAD_TAGS, recursive=True)
    for node in tree.css("code"):
        _wrap(node, "`", "`")
    for link in tree.css("a[href]"):
        _as_link(tree, link)
    for node in tree.css("sup"):
        if _is_power(node):
            node.replace_with(node.text(strip=True).translate(str.maketrans("23", "²³")))
        elif re.fullmatch(r"\d{1,3}(\s*[,–-]\s*\d{1,3})*", node.text(strip=True)):
            _wrap(node, "[", "]")
    for node in tree.css("h1, h2, h3, h4, h5, h6"):
        _wrap(node, "#" * int(str(node.tag)[1]) + " ", "")
    for node in tree.css("td, th"):
        # A word processor puts a paragraph in each cell. More than a few make it a page's layout, and no table.
        if len(paragraphs := node.css("p, div")) <= 2:
            for paragraph in paragraphs:
                paragraph.insert_after(" ")
                paragraph.unwrap()
        _wrap(node, "| ", "")
    for listing in tree.css("ol, ul"):
        start = listing.attributes.get("start") or ""
        items = (child for child in listing.iter() if child.tag == "li")
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            _wrap(item.css_first("p") or item, f"{number}. " if listing.tag == "ol" else "- ", "")
    return html_text.readings(tree)[0].replace("\t", " ").replace("\n", "\n\n")


def _is_power(sup: LexborNode) -> bool:
    before = sup.prev.text()[-5:] if sup.prev else ""
    return sup.text(strip=True) in ("2", "3") and re.search(r"[\d\s/]([kcm]?m|ft|mi)$", before) is not None


def _as_link(tree: LexborHTMLParser, link: LexborNode) -> None:
    target = (link.attributes.get("href") or "").strip()
    label = re.sub(r"[\[\]\s]+", " ", link.text()).strip()
    if target.startswith("#") and label.isdecimal() and re.fullmatch(r"#[\w:.-]+", target):
        # A footnote: its link stands in the note that it points to.
        source = tree.css_first(f'[id="{target[1:]}"] a[href^="http"]')
        target = (source.attributes.get("href") or "") if source else target
    if target.lower().startswith(("http://", "https://")):
        unbalanced = "()" if target.count("(") != target.count(")") else ""
        escaped = "".join(quote(c) if c.isspace() or c in "<>" + unbalanced else c for c in target)
        before, after = (" " * edge.isspace() for edge in (link.text()[:1], link.text()[-1:]))
        link.insert_after(f"{before}[{label}]({escaped}){after}")
        for child in list(link.iter(include_text=True)):
            child.decompose()
    elif label.isdecimal():
        link.replace_with(f"[{label}]")


def _wrap(node: LexborNode, before: str, after: str) -> None:
    if node.first_child and node.last_child:
        node.first_child.insert_before(before)
        node.last_child.insert_after(after)
