import re

from selectolax.lexbor import LexborHTMLParser

from citeaudit.publish.formats import FORMATS


def checked_report(lab):
    """Returns the report's text, having shown that each figure in it is the value of a key in numbers.json."""
    tree, numbers = LexborHTMLParser((lab.root / "output/report.html").read_text(encoding="utf-8")), lab.numbers()
    tree.strip_tags(["script", "style"])
    text = " ".join(tree.body.text().split())
    for node in tree.css("[data-key]"):
        key, field, style = (node.attributes[f"data-{name}"] for name in ("key", "field", "format"))
        assert node.text() == FORMATS[style](numbers[key].get(field)), key
    # Names, dates and the charts' axes are not figures. No other digit may be left.
    for node in tree.css("[data-key], bdi, time, code, svg")[::-1]:
        node.decompose()
    assert re.findall(r".{0,30}\d.{0,30}", tree.body.text()) == []
    assert not re.search(r"\b(None\b[^.]|nan\b|undefined)", text)
    return text
