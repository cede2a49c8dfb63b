"""Whether a page's `Refresh` header or meta tag is a redirect, and where to."""

import re
from typing import IO

import httpx
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from citeaudit.ingest.web import content

# Only this much is parsed, because it is done in the process that downloads.
_START_BYTES = 64_000
# Nobody reads a page in the first delay. Up to the second, only a page with next to no text is left.
_SECONDS, _SECONDS_FOR_A_STUB, _STUB_CHARACTERS = 5, 60, 500
# Sought in lowered bytes, which is many times faster than a search that ignores case.
_TAG = re.compile(rb"""http-equiv\s*=\s*["']?refresh""")
# Some bot checks let in whoever waits and follows their refresh. That would be solving them.
_CHALLENGE = re.compile(r"(?:pass|verify|solve)[-_]?challenge|[?&]challenge=|captcha|/cdn-cgi/", re.IGNORECASE)
_NOSCRIPT = re.compile(r"(</?)noscript", re.IGNORECASE)
_VALUE = re.compile(r"\s*+(?=[0-9.])([0-9]*+)[0-9.]*+(?:[\s;,]++(?:url\s*+=\s*+)?(.*))?", re.IGNORECASE | re.DOTALL)


def refresh_target(url: httpx.URL, headers: dict[str, str], body: IO[bytes]) -> httpx.URL | None:
    body.seek(0)
    start, content_type = body.read(_START_BYTES), headers.get("content-type", "")
    if "refresh" not in headers and not _TAG.search(start.lower()):
        return None
    # To a browser that runs scripts, what is in <noscript> is plain text, as it always is in <noembed>.
    tree = LexborHTMLParser(_NOSCRIPT.sub(r"\1noembed", html_to_unicode(content_type, start)[1]))
    values = [(headers.get("refresh", ""), "")]
    if content.media_of(start, content_type) == "html":
        base = next((node.attributes["href"] or "" for node in tree.css("base[href]")), "")
        values += [(node.attributes.get("content") or "", base) for node in tree.css('meta[http-equiv="refresh" i]')]
    for value, base in values:
        if match := _VALUE.fullmatch(value):
            seconds, target = float(match[1] or 0), _target(url, base, match[2] or "")
            longest = _SECONDS_FOR_A_STUB if len(start) < _START_BYTES and _is_stub(tree) else _SECONDS
            # A pause before the home page is there to show a notice, such as "not found", and the notice is the page.
            is_notice = seconds > 0 and target is not None and target.raw_path == b"/" and url.path != "/"
            return target if seconds <= longest and not is_notice else None
    return None


def _target(url: httpx.URL, base: str, written: str) -> httpx.URL | None:
    """None for the page itself, and for what is no web address, such as a link into an app."""
    if written.startswith(("'", '"')):
        written = written[1:].partition(written[0])[0]
    if not written.strip() or _CHALLENGE.search(written):
        return None
    try:
        target = url.join(base.strip()).join(written.strip())
    except (httpx.InvalidURL, ValueError):
        return None
    is_itself = (target.scheme, target.netloc, target.raw_path) == (url.scheme, url.netloc, url.raw_path)
    is_on_the_web = target.scheme in ("http", "https") and re.fullmatch(rb"[\w.:-]+", target.raw_host)
    return target if is_on_the_web and not is_itself else None


def _is_stub(tree: LexborHTMLParser) -> bool:
    tree.strip_tags(["script", "style", "noembed"], recursive=True)
    return tree.body is None or len(" ".join(tree.body.text().split())) < _STUB_CHARACTERS
