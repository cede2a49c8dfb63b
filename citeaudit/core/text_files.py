"""Text files in whatever encoding an editor or a spreadsheet saved them."""

import re
from pathlib import Path

import chardet

from citeaudit.core import terminal
from citeaudit.core.errors import UserError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# With Windows-1250 or Mac Roman among these, the far commoner Windows-1252 is misread.
_LEGACY = ("cp1252", "cp1251", "cp932", "gb18030", "big5", "cp949")


def guess_encoding(data: bytes) -> str:
    guess = chardet.detect(data, include_encodings=_UNICODE + _LEGACY, max_bytes=len(data) + 1, compat_names=False)
    return guess["encoding"] or "utf-8"


def read_bytes(path: Path, max_mb: float) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size <= max_mb * 1e6 and len(data := file.read(int(max_mb * 1e6) + 1)) <= max_mb * 1e6:
                return data
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    raise UserError(f"{path} is over the limit of {max_mb:g} MB. Split it into smaller files.")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    is_guessed, encoding = not encoding, encoding or guess_encoding(data)
    if is_guessed and encoding not in _UNICODE:
        terminal.warn(
            f"{name} is not UTF-8, so it was read as {encoding}. Check its accents and currency signs. If they are "
            "wrong, save it as UTF-8, or import it with --encoding. Windows-1250 (cp1250) and Mac Roman (mac_roman) "
            "are never guessed, and need that flag."
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UserError(f"No encoding is called {encoding}. Try utf-8 or cp1252.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{name}, line {line}: a byte is not valid {encoding}. Save the file as UTF-8.") from None


def read_text(path: Path, max_mb: float = 1) -> str:
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path, max_mb), path.name))
