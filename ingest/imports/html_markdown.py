"""HTML, whether saved or made from a Word file or a PDF, as the Markdown that the models bind."""

import re
from itertools import pairwise
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from citeaudit.ingest.web import html_text

UNREAD_TAGS = ["nav", "button", "svg", "pre", *html_text.INVISIBLE_TAGS]
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_URL = r"https?://[^\s<>]+"
# A URL and a marker such as [1] are citations however they were typed, and so are left alone.
_LIKE_MARKDOWN = re.compile(
    rf"(<?{_URL}|\[\^[\w-]+\])|[*`|]|\\(?=[^\w\s])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|<(?=[A-Za-z/!])|&(?=#?\w+;)"
    r"|(?<=\])\((?!http)|^#(?=#* )|^>"
)


def markdown_of(html: str) -> str:
    tree = LexborHTMLParser(html)
    tree.strip_tags(UNREAD_TAGS, recursive=True)
    _escape_text(tree)
    for node in tree.css("code"):
        _wrap(node, "`", "`")
    for link in tree.css("a[href]"):
        _as_link(tree, link)
    for node in tree.css("sup"):
        if _is_power(node):
            node.replace_with(node.text(strip=True).translate(_RAISED))
        elif node.text(strip=True) in ("st", "nd", "rd", "th"):
            node.unwrap()
        elif re.fullmatch(r"\d{1,3}(\s*[,–-]\s*\d{1,3})*", node.text(strip=True)):
            _wrap(node, "[", "]")
    further = {note.attributes["data-note"]: _as_definitions(note) for note in tree.css("[data-note]")}
    for node in tree.css("h1, h2, h3, h4, h5, h6"):
        _wrap(node, "#" * int(str(node.tag)[1]) + " ", "")
    for node in tree.css("td, th"):
        # A word processor puts a paragraph in each cell. More than a few make it a page's layout, and no table.
        if len(paragraphs := node.css("p, div")) <= 2:
            for paragraph in paragraphs:
                paragraph.insert_after(" ")
                paragraph.unwrap()
        for line_break in node.css("br") if len(paragraphs) <= 2 else ():
            line_break.replace_with(" ")
        _wrap(node, "| ", "")
    for listing in tree.css("ol, ul"):
        start = listing.attributes.get("start") or ""
        items = (child for child in listing.iter() if child.tag == "li" and "data-note" not in child.attributes)
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            _wrap(item.css_first("p") or item, f"{number}. " if listing.tag == "ol" else "- ", "")
    text = html_text.readings(tree)[0].replace("\t", " ").replace("\n", "\n\n")
    return re.sub(r"(?<=.)\[\^?([\w-]+)\](?!\()", lambda marker: marker[0] + further.get(marker[1], ""), text)


def _escape_text(tree: LexborHTMLParser) -> None:
    for node in [node for node in tree.body.traverse(include_text=True) if node.is_text_node] if tree.body else ():
        text = node.text_content or ""
        escaped = _LIKE_MARKDOWN.sub(lambda found: found[1] or f"\\{found[0]}", text)
        if escaped != text and node.parent and node.parent.tag != "code":
            node.replace_with(escaped)


def _is_power(sup: LexborNode) -> bool:
    before, raised = sup.prev.text()[-5:] if sup.prev else "", sup.text(strip=True)
    if re.search(r"[×x·*] ?10$", before):
        return re.fullmatch(r"[-−]?\d+", raised) is not None
    return raised in ("2", "3") and re.search(r"[\d\s/]([kcm]?m|ft|mi)$", before) is not None


def _as_definitions(note: LexborNode) -> str:
    """A label names one URL, so a footnote's further URLs get labels of their own. Returns the markers of those."""
    text = " ".join(" ".join(block.text() for block in note.css("p") or [note]).split())
    for child in list(note.iter(include_text=True)):
        child.decompose()
    starts = [0, *[url.end() for url in re.finditer(_URL, text)][:-1]]
    name = note.attributes["data-note"]
    labels = [f"[^{name}]", *(f"[^{name}-{number}]" for number in range(2, len(starts) + 1))]
    for label, (start, end) in zip(labels, pairwise([*starts, len(text)]), strict=True):
        note.insert_before(f"{html_text.LINE}{label}: {text[start:end]}")
    return "".join(labels[1:])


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
