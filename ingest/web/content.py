"""A body as a row of raw.contents. Its bytes decide what it is, and it is decoded as a browser would decode it."""

import base64
import gzip
import re
import zlib
from typing import Any

from isal import igzip
from w3lib.encoding import html_to_unicode, to_unicode

from citeaudit.ingest.web import data_text, html_page, html_text

# Raise it whenever a body would be read differently, and stored bodies are read again at the next build.
READER_VERSION = 2

_TAG = re.compile(
    rb"<(!doctype html|\?xml|/?(html|head|body|title|meta|script|div"
    rb"|p|h[1-6]|span|table|ul|br|a|b|footer|article)[\s>/])",
    re.IGNORECASE,
)
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_BINARY_START = (
    b"PK\x03\x04",
    b"\x89PNG",
    b"GIF8",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
    b"RIFF",
    b"\xd0\xcf",
    b"{\\rtf",
    b"%!PS",
)


def is_pdf(start: bytes) -> bool:
    offset = start.find(b"%PDF-", 0, 1024)
    return offset >= 0 and not _TAG.search(start, 0, offset)


def media_of(data: bytes, content_type: str) -> str:
    """html, text, pdf or other."""
    head = data[:4096]
    if is_pdf(head):
        return "pdf"
    if head.startswith(_BINARY_START):
        return "other"
    if b"\0" in head:
        # Half the bytes of UTF-16 text are zeros.
        head = html_to_unicode(content_type, head)[1].encode()
    if len(_BINARY_BYTE.findall(head)) > len(head) / 50:
        return "other"
    if data_text.is_declared_csv(content_type) and not head.lstrip().startswith(b"<"):
        return "text"
    if "html" in content_type.lower():
        return "html" if b"<" in data or b"&" in data else "text"
    is_declared_plain = content_type.lower().startswith(("text/plain", "text/markdown"))
    return "html" if (_TAG.match(head.lstrip()) if is_declared_plain else _TAG.search(head)) else "text"


def read_content(data: bytes, content_type: str, max_bytes: int, max_pdf_pages: int) -> dict[str, Any]:
    row = stored_body(data)
    if data.startswith(b"\x1f\x8b"):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        inflated = inflater.decompress(data, max_bytes)
        data = inflated if inflater.eof else data
    row["media"] = media_of(data, content_type)
    if row["media"] == "pdf":
        return row | _pdf(data, max_pdf_pages)
    if data.startswith(b"PK\x03\x04"):
        from citeaudit.ingest.web import office

        return row | office.read(data, max_bytes)
    if row["media"] == "other" or len(data) > max_bytes:
        return row | {"media": "other"}
    row["encoding"], text = html_to_unicode(content_type, data)
    if data_text.is_feed(text):
        return row | {"media": "text"} | data_text.read_feed(text)
    if row["media"] == "text":
        return row | data_text.read_plain(text, content_type)
    return row | html_page.read(html_page.with_end_tags(text, content_type))


def stored_body(data: bytes) -> dict[str, Any]:
    body = base64.b64encode(igzip.compress(data, compresslevel=1, mtime=0)).decode()
    return {"media": "other", "byte_count": len(data), "gzipped_body": body, "reader_version": READER_VERSION}


def _pdf(data: bytes, max_pages: int) -> dict[str, Any]:
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        paragraphs = []
        for index in range(min(len(document), max_pages)):
            page = document[index]
            # A PDF breaks lines wherever the page ends, even between "$185" and "million".
            text = page.get_textpage().get_text_bounded().replace("\x02", "").replace("\ufffe", "")
            paragraphs.append(re.sub(r"\r?\n(?=[a-z])", " ", text))
            page.close()
        return {
            "title": document.get_metadata_value("Title")[:500] or None,
            "visible_text": html_text.tidy_lines("\n".join(paragraphs)),
            "is_truncated": len(document) > max_pages,
        }


def main_text(gzipped_body: bytes, encoding: str) -> str | None:
    """The article without menus and footers. It loses figures, so only the judge reads it."""
    import trafilatura

    body = gzip.decompress(gzipped_body)
    # Older rows say utf-16 for either byte order, which only Python's codec takes from the mark.
    html = body.decode(encoding, "replace") if encoding == "utf-16" else to_unicode(body, encoding)
    return trafilatura.extract(html_page.with_end_tags(html, ""), include_comments=False)
