"""An HTML page's text and the facts that class it, from one parse."""

from typing import Any

from selectolax.lexbor import LexborHTMLParser

from citeaudit.ingest.web import declared, html_text

_MAX_EMBEDS = 40
_OWN_OPENING_CHARACTERS = 1500
_MAX_NOTICE_CHARACTERS = 400
_FURNITURE = (
    "nav, menu, a[href], button, header, footer, dialog, [role=navigation], [role=menu], [role=menubar], "
    "[role=banner], [role=contentinfo], [role=dialog], [role=alertdialog]"
)
# Some frameworks wrap a whole page in one form.
_WHOLE_PAGE = "main, article, input[name=__VIEWSTATE]"


def read(html: str) -> dict[str, Any]:
    tree = LexborHTMLParser(html)
    title = tree.css_first("title:not(svg title)")
    embeds = tree.css("script[src], iframe[src], form[action]")[:_MAX_EMBEDS]
    scripts = tree.tags("script")
    said = declared.read(tree, (node.text() for node in scripts if "ld+json" in (node.attrs.get("type") or "").lower()))
    facts = {
        "title": " ".join(title.text().split())[:500] if title else None,
        "embeds": " ".join(
            (node.attributes.get("src") or node.attributes.get("action") or "")[:120] for node in embeds
        ),
        "has_password_field": tree.css_first('input[type="password" i]') is not None,
        "script_count": len(scripts),
        "is_declared_not_free": said.is_not_free,
        "published_on": said.published_on,
        "modified_on": said.modified_on,
    }
    tree.strip_tags(html_text.INVISIBLE_TAGS, recursive=True)
    visible_text, spaced_lines = html_text.readings(tree)
    heading = tree.css_first("h1")
    facts["first_heading"] = html_text.one_line(heading.text())[:500] or None if heading else None
    own_text = _own_text(tree)
    return facts | {
        "visible_text": visible_text,
        "spaced_lines": spaced_lines or None,
        "own_characters": len(own_text),
        "own_opening": own_text[:_OWN_OPENING_CHARACTERS],
    }


def _own_text(tree: LexborHTMLParser) -> str:
    """The text outside menus, links, forms, headers, footers and dialogs. It takes those out of the tree."""
    if tree.body is None:
        return ""
    forms = [form for form in tree.tags("form") if form.css_first(_WHOLE_PAGE) is None]
    # A short <noscript> asks for JavaScript. A long one is the page itself, as forums send it.
    notices = [node for node in tree.tags("noscript") if len(html_text.one_line(node.text())) < _MAX_NOTICE_CHARACTERS]
    for node in forms + notices + tree.body.css(_FURNITURE):
        if node.tag != "body":
            node.decompose(recursive=False)
    return html_text.one_line(tree.body.text())
