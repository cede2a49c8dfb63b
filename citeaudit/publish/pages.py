"""The templates that the report and the editions share."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from citeaudit.publish import formats

TEMPLATES = Path(__file__).with_name("templates")


def environment(*, is_plain_text: bool = False) -> Environment:
    """In HTML the line end after a tag stays, since it may be the space between two sentences."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=not is_plain_text, trim_blocks=is_plain_text, lstrip_blocks=True
    )
    pages.filters |= formats.FORMATS
    pages.tests["web_address"] = lambda url: bool(re.match(r"(?i)https?://", url or ""))
    pages.globals["interval"] = formats.interval
    return pages
