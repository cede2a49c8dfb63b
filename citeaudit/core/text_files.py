"""Text files in whatever encoding an editor or a spreadsheet saved them."""

import codecs
import re
from pathlib import Path

from citeaudit.core.errors import UserError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GUESSES = ["cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "koi8_r", "cp932", "gb18030", "big5", "cp949", "euc_jp"]
_SAMPLE_BYTES = 200_000


def marked_encoding(data: bytes) -> str | None:
    """The encoding that the bytes themselves declare: a byte-order mark, or the zero bytes of UTF-16."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for zeros, others, encoding in ((head[1::2], head[::2], "utf-16-le"), (head[::2], head[1::2], "utf-16-be")):
        if len(head) >= 4 and zeros.count(0) > 0.6 * len(zeros) and others.count(0) < 0.1 * len(others):
            return encoding
    return None


def guess_encoding(data: bytes) -> str:
    """UTF-8 where the bytes are valid as that, else the likeliest legacy encoding."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    else:
        return "utf-8"
    sample = data[:_SAMPLE_BYTES]
    lenient = sample.decode("utf-8", "replace")
    if lenient.count("\ufffd") * 10 < sum(character > "\x7f" for character in lenient):
        return "utf-8"
    # In Western text non-ASCII bytes stand alone, and on so few a statistical guess is a coin toss.
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(map(len, runs)) < 1.8 * len(runs) or not runs:
        # Excel for Mac puts accented letters where Windows-1252 has only rare symbols or nothing.
        if re.search(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x87-\x8a\x8e\x9f\xd5][a-z]|\s\xd2[ -~]+\xd3", sample):
            return "mac_roman"
        # Polish letters, which Windows-1252 would read as a raised digit or a sign inside a word.
        return "cp1250" if re.search(rb"[a-z][\xb3\xb9\xbf][a-z]", sample) else "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=["cp1252", *_GUESSES]).best()
    return best.encoding if best else "cp1252"


def read_bytes(path: Path, max_mb: float) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size <= max_mb * 1e6 and len(data := file.read(int(max_mb * 1e6) + 1)) <= max_mb * 1e6:
                return data
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    raise UserError(f"{path} is over the limit of {max_mb:g} MB. Split it into smaller files.")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or marked_encoding(data) or guess_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UserError(f"No encoding is called {encoding}. Try utf-8 or cp1252.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{name}, line {line}: a byte is not valid {encoding}. Save the file as UTF-8.") from None


def read_text(path: Path, max_mb: float = 1) -> str:
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path, max_mb), path.name))
