"""A card's notes as HTML, with no raw HTML, and no images, which would call on the network."""

import posixpath
from collections.abc import Callable, Collection
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_EDITION_FILES = ("index.html", "report.html", "stock.html", "stock.json", "numbers.json", "llms-full.txt")


def notes_html(text: str, card_ids: Collection[str], link: Callable[[str], str], root: str, under: int) -> Markup:
    """`link` gives a card's address, and `root` leads to the edition's folder. Headings go `under` the card's own."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + under)}"
        _mend_links(token.children or [], card_ids, link, root)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What the author typed is escaped by now, so these tags are the renderer's own.
    return Markup(html.replace("<table>", '<div class="scroll"><table>').replace("</table>", "</table></div>"))


def _mend_links(tokens: list[Token], card_ids: Collection[str], link: Callable[[str], str], root: str) -> None:
    closings = (token for token in tokens if token.type == "link_close")
    for opening, closing in zip((token for token in tokens if token.type == "link_open"), closings, strict=True):
        try:
            address = urlsplit(str(opening.attrs["href"]))
        except ValueError:
            address = None
        name = unquote(posixpath.basename(address.path)) if address else ""
        card_id = name.removesuffix(".md").removesuffix(".html") or (address and address.fragment.removeprefix("card-"))
        if address and (address.scheme or address.netloc):
            opening.attrs["rel"] = "noopener noreferrer nofollow"
        elif address and name in _EDITION_FILES and posixpath.dirname(address.path) in ("", ".", ".."):
            opening.attrs["href"] = address._replace(path=root + name).geturl()
        elif card_id and card_id in card_ids:
            opening.attrs["href"] = link(card_id)
        elif not address or name.endswith(".md"):
            # No such card is in the edition, so the words stay and the dead link goes.
            opening.hidden = closing.hidden = True
