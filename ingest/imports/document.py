"""One answer or report, in any format that people save it in, as the Markdown that the models bind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from w3lib.encoding import html_to_unicode

from citeaudit.core import terminal, text_files
from citeaudit.core.errors import UserError
from citeaudit.ingest.imports.answers import MAX_ANSWER_CHARACTERS
from citeaudit.ingest.imports.html_markdown import markdown_of
from citeaudit.ingest.imports.tables import Record
from citeaudit.ingest.web import content

MAX_DOCUMENT_MB = 20
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
SUFFIXES = (".md", ".markdown", ".txt", ".docx", ".pdf", *_HTML_SUFFIXES)
# Word before 2007, and any Word file that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    # Whether the text was made from another format, so that its lines are not the file's.
    is_converted: bool = False
    html: str | None = None
    # The text on each page of a PDF.
    pages: Sequence[str] = ()

    def as_record(self, engine: str) -> Record:
        return Record(self.name, 1, {"engine": engine, "question": self.name, "answer": self.text})


def refuse_as_table(path: Path) -> None:
    """For a command that reads rows. A .txt file may hold either."""
    if path.suffix.lower() in {*SUFFIXES, ".doc"} - {".txt"} or path.is_dir():
        raise UserError(
            f"{path.name or path} is a {'folder' if path.is_dir() else 'document'}, and no table of answers."
            " Use `citeaudit import documents PATH --engine NAME`."
        )


def find_documents(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A folder stands for the documents in it, at any depth."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in _in_folder(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _in_folder(folder: Path) -> list[Path]:
    # Hidden files, Word's lock files, and what a browser saves beside a page.
    unwanted = re.compile(r"(^|/)(\.|~\$|__MACOSX/)|_files/")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not unwanted.search(path.relative_to(folder).as_posix())
    ]
    documents = [path for path in files if path.suffix.lower() in SUFFIXES]
    if not documents:
        raise UserError(f"{folder} holds no document. Their names end in {', '.join(SUFFIXES)}.")
    if others := [path.name for path in files if path.suffix.lower() not in SUFFIXES]:
        terminal.warn(
            f"Left out {terminal.count(len(others), 'file')} of another kind in {folder}: {', '.join(others)[:200]}"
        )
    return documents


def read_document(path: Path) -> Document:
    document = _converted(text_files.read_bytes(path, MAX_DOCUMENT_MB), path)
    if not document.text.strip():
        raise UserError(f"{path.name} holds no text.")
    if len(document.text) > MAX_ANSWER_CHARACTERS:
        raise UserError(f"{path.name} is over the limit of {MAX_ANSWER_CHARACTERS:,} characters. Split it.")
    return document


def _converted(data: bytes, path: Path) -> Document:
    """By what the file holds, whatever it is called. A reader is loaded only for a file that needs it."""
    name = path.name
    if content.is_pdf(data[:4096]):
        from citeaudit.ingest.imports.pdf import pdf_html

        made, pages = pdf_html(data, name)
        return Document(name, markdown_of(made), is_converted=True, pages=pages)
    if data.startswith(b"PK\x03\x04"):
        from citeaudit.ingest.imports.word import word_html

        return Document(name, markdown_of(word_html(data, name)), is_converted=True)
    if data.startswith(_COMPOUND_FILE):
        raise UserError(f"{name} is an old Office file, or has a password. Save it as .docx, with no password.")
    head = data[:4096].decode(text_files.guess_encoding(data), "replace").encode()
    if content.media_of(head, "") in ("pdf", "other") or head.startswith(b"{\\rtf"):
        raise UserError(f"{name} is not Markdown, text, HTML, docx or PDF. Save it as one of those, with its links.")
    if path.suffix.lower() in _HTML_SUFFIXES or re.match(
        rb"(?is)\W*(<!--.*?-->\s*)?<?(!doctype html|html|body)\b", data[:2000]
    ):
        html = html_to_unicode(None, data)[1]
        return Document(name, markdown_of(html), is_converted=True, html=html)
    return Document(name, text_files.decode(data, name))
