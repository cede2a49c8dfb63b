"""A list of citations, in the forms in which people and programs write one. What has two readings is refused."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from citeaudit.ingest.imports import fields
from citeaudit.ingest.imports.tables import Hyperlink, Record

MAX_SOURCES = 2_000
_NUMBER = r"(?:\[(\d{1,3})\]:?\s*|(\d{1,3})[.)](?:\s+|(?=http)))"
_PREFIX = re.compile(rf"(?:[-*•]\s+)?{_NUMBER}?")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://|(?:doi|arxiv|urn|mailto|tel|file|about|javascript|data):\S", re.IGNORECASE)
_DOCUMENT = r"pdf|[sx]?html?|php|aspx?|jsp|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|csv|xml|json|png|jpe?g|gif|svg|epub"
_FILE_END = re.compile(rf"\.(?:{_DOCUMENT}|md|zip)(?:[?#]\S*)?$", re.IGNORECASE)
# Report.pdf and Node.js are not hosts.
_WITHOUT_SCHEME = re.compile(
    rf"(?P<host>(?:[\w-]+\.)+(?!(?:{_DOCUMENT}|js)\b)[a-z]{{2,}})(?::\d+)?(?P<path>[/?].*)?", re.IGNORECASE
)
_HTTP = re.compile(r"https?://", re.IGNORECASE)
_URL_IN_TEXT = re.compile(r"""https?://(?:[^\s<>()\[\]"]|\([^\s()]*\)|\[\w*\](?==))+""", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(
    r"""\[(?:\[?(\d{1,3})\]?|(?:[^\[\]]|\[[^\[\]]*\])*+)\]\(<?(https?://(?:[^()<>"\n]|\([^()\n]*\))++)>?(?:\s*"[^"]*")?\)"""
)
_FORMULA_LINK = re.compile(
    r'[=+@]?\s*HYPERLINK\(\s*["“]([^"”]+)["”]\s*(?:[,;]\s*(?:["“](?:[^"”]|"")*+["”]|[\w$]+)\s*)?\)', re.IGNORECASE
)
# Stands for a space that is known to be inside a URL, while the cell is cut into words.
_HELD_SPACE = "\0"


@dataclass(frozen=True)
class ListedUrl:
    """A place in a list of citations. An empty place keeps the later ones at their numbers."""

    url: str | None
    number: int | None = None


class _UnclearError(Exception):
    """What the cell holds, and what to do about it."""


def urls(record: Record, name: str, value: object) -> list[ListedUrl]:
    try:
        if isinstance(value, Hyperlink):
            value = _linked(value)
        if isinstance(value, str) and re.match(r"""\s*\[\s*(["'“{\]]|null|None)""", value):
            value = fields.as_list(record, name, value.strip())
        if isinstance(value, list):
            listed = [_item(item) for item in value[: MAX_SOURCES + 1]]
        elif value is None or str(value).strip().lower() in fields.NOTHING:
            listed = []
        else:
            listed = _separated(str(value))
    except _UnclearError as error:
        raise record.error(f"`{name}` {error}") from None
    if len(listed) > MAX_SOURCES:
        raise record.error(f"`{name}` lists over the limit of {MAX_SOURCES:,} URLs. Split the answer.")
    return [ListedUrl(entry.url and entry.url.replace(_HELD_SPACE, " "), entry.number) for entry in listed]


def with_scheme(url: str) -> str:
    return f"https://{url}" if _WITHOUT_SCHEME.fullmatch(url) else url


def _linked(cell: Hyperlink) -> object:
    """A cell that shows one thing and links to another."""
    shown, words = cell.strip(), re.split(r"[\s|,;]+", cell.strip())
    if cell.target.startswith("="):
        return shown if _HTTP.match(shown) and re.fullmatch(r"=\w+\([\w$!]+\)", cell.target) else cell.target
    target = _bare(cell.target)
    is_list = len(words) > 1 and all(map(_WITHOUT_SCHEME.fullmatch, words))
    if "://" not in shown and not is_list:
        return [cell.target]
    if len(_HTTP.findall(shown)) > 1 or target in map(_bare, [shown, *words, *_URL_IN_TEXT.findall(shown)]):
        return shown
    if target.startswith(_bare(shown.rstrip(".…"))):
        return [cell.target]
    raise _UnclearError(f"shows {shown[:60]!r} and links to {cell.target[:60]!r}. Remove the link, or mend the text.")


def _bare(url: str) -> str:
    return re.sub(r"^https?://(www\.)?|#.*", "", unquote(url).lower()).rstrip("/")


def _item(item: object) -> ListedUrl:
    """An item of a JSON list is one source, so a URL that opens it may hold spaces."""
    if isinstance(item, dict) and "url" in item:
        item = item["url"]
    if item is None:
        return ListedUrl(None)
    if not isinstance(item, str) or len(item) > fields.MAX_FIELD_CHARACTERS:
        raise _UnclearError("must list URLs, and one item is not a URL.")
    number, text = _numbered(_without_markup(item.strip()))
    is_whole = _SCHEME.match(text) and not re.search(r"\s(?:[-–—]\s|\(.*\)$|https?://)", text[:2000])
    if is_whole or not _HTTP.search(text):
        return ListedUrl(with_scheme(text) or None, number)
    if len({entry.url for entry in _line(text)}) > 1:
        raise _UnclearError(f"has several URLs in the item {item[:60]!r}. Give each an item of its own.")
    return ListedUrl(_line(text)[0].url, number)


def _numbered(text: str) -> tuple[int | None, str]:
    prefix = _PREFIX.match(text)
    assert prefix
    number, rest = prefix[1] or prefix[2], text[prefix.end() :]
    if number:
        return int(number), rest
    return None, rest.rstrip(".") if prefix[0] and _HTTP.match(rest) else rest


def _words(line: str) -> list[tuple[int | None, str]]:
    """Each word with its number. Within a line, a bullet or a number is one only before a source."""
    words: list[tuple[int | None, str]] = []
    for found in re.finditer(rf"{_PREFIX.pattern}\S+", re.sub(r"(?<![=?&])([,;])(?=https?://)", r"\1 ", line)):
        number, word = _numbered(found[0])
        if words and not _is_full(word) and not _WITHOUT_SCHEME.fullmatch(word.rstrip(",;")):
            words += [(None, part) for part in found[0].split() if part.strip(",;")]
        elif word.strip(",;") or number is not None:
            words.append((number, word))
    return words


def _without_markup(text: str) -> str:
    """A link becomes its <target>, since its label may look like a URL or hold a separator."""

    def target(url: str) -> str:
        return f" <{with_scheme(url.strip()).replace(' ', _HELD_SPACE)}> "

    if re.search(r"HYPERLINK\(", text, re.IGNORECASE):
        if re.search(r"[^\s|,;]", _FORMULA_LINK.sub("", text)):
            raise _UnclearError("holds a formula whose link cannot be read. Put the URL itself in the cell.")
        return _FORMULA_LINK.sub(lambda link: target(link[1]), text).strip()
    text = _MARKDOWN_LINK.sub(lambda link: (f" [{link[1]}]" if link[1] else "") + target(link[2]), text)
    return re.sub(r"<(https?://[^<>\n|]+)>", lambda link: target(link[1]), text).strip()


def _separated(value: str) -> list[ListedUrl]:
    if len(value) > MAX_SOURCES * 1_000:
        raise _UnclearError(f"is over the limit of {MAX_SOURCES * 1_000:,} characters. Split the answer.")
    value = _without_markup(value.strip())
    if value.startswith("[http") and value.endswith("]"):
        value = value[1:-1]
    listed: list[ListedUrl] = []
    cells = value.strip("|").split("|")[: MAX_SOURCES + 1]
    for cell in cells:
        lines = [line.strip() for line in cell.splitlines() if line.strip(" \t,;")]
        listed += [entry for line in lines for entry in _line(line)] or [ListedUrl(None)]
    if _HTTP.search(value):
        _refuse_titles_on_their_own(value)
    return listed


def _refuse_titles_on_their_own(value: str) -> None:
    """Among full URLs, Amazon.com on a line of its own may be a title. Between bare bars, a.example is a source."""
    parts = [part for part in re.split(r"[|\r\n]", value) if part.strip()]
    if all(_numbered(part.strip())[0] is not None for part in parts):
        return
    between_bars = {cell for cell in value.split("|") if cell == cell.strip().lower()}
    hosts = set(re.findall(r"://(?:www\.)?([\w.-]+)", value))
    for part in parts:
        site = _WITHOUT_SCHEME.fullmatch(_numbered(part.strip())[1].rstrip(",;"))
        if not site or site["path"] or part in between_bars:
            continue
        if not site[0].startswith("www.") or site[0].removeprefix("www.") in hosts:
            raise _title_or_source(site[0])


def _title_or_source(word: str) -> _UnclearError:
    return _UnclearError(
        f"holds {word[:60]!r}, which may be a title or a source. Remove it, or put https:// before it."
    )


def _line(line: str) -> list[ListedUrl]:
    words = _rejoined(_words(line))
    found = [ListedUrl(_url_in(word), number) for number, word in words]
    full = [entry for entry, (_, word) in zip(found, words, strict=True) if _is_full(word)]
    others = [word for _, word in words if word and not _is_full(word)]
    sites = [site for word in others if (site := _WITHOUT_SCHEME.fullmatch(word.rstrip(",;")))]
    if len(sites) == len(others):
        names = [site[0] for site in sites if not (site["path"] and site["host"].islower())]
        if not full or not names or all(number is not None for number, _ in words):
            return found
        # A site's name beside one URL is its title if it is written as a name, or is that URL's own site.
        is_title = not names[0].islower() or _bare(full[0].url or "").startswith(names[0].removeprefix("www."))
        if len(words) > 2 or not is_title or words[0][1].endswith((",", ";")):
            raise _title_or_source(names[0])
    if len(full) != 1 or sum(number is not None for number, _ in words[1:]) > (full[0].number is not None):
        word = next((word for word in others if not _WITHOUT_SCHEME.fullmatch(word)), others[0])
        raise _UnclearError(f"holds {word[:60]!r}, which is not a URL. List only URLs, or one on each line.")
    url = (full[0].url or "").rstrip(".,;")
    url = url[:-1] if url.endswith(")") and url.count(")") > url.count("(") else url
    return [ListedUrl(url, words[0][0])]


def _is_full(word: str) -> bool:
    return bool(_SCHEME.match(word.lstrip("<")) or _HTTP.search(word))


def _url_in(word: str) -> str | None:
    word = word.rstrip(",;")
    if word.startswith("<") and word.endswith(">"):
        return word[1:-1]
    if _SCHEME.match(word) or not (found := _URL_IN_TEXT.findall(word)):
        return with_scheme(word) or None
    if len(set(found)) > 1:
        raise _UnclearError(f"holds several URLs in {word[:60]!r}. Put a space or | between them.")
    return str(found[0]).rstrip(".,;")


def _rejoined(words: list[tuple[int | None, str]]) -> list[tuple[int | None, str]]:
    """Puts together a URL that has spaces in it."""
    groups: list[tuple[int | None, list[str]]] = []
    for number, word in words:
        site = _WITHOUT_SCHEME.fullmatch(word.rstrip(",;"))
        is_source = _is_full(word) or number is not None or (site and site["path"] and site["host"].islower())
        if groups and not is_source and _HTTP.match(groups[-1][1][0]):
            groups[-1][1].append(word)
        else:
            groups.append((number, [word]))
    result = []
    for number, (first, *rest) in groups:
        if rest and _runs_on(first, " ".join(rest)):
            first, rest = " ".join([first, *rest]), []
        result += [(number, first), *((None, word) for word in rest)]
    return result


def _runs_on(url: str, rest: str) -> bool:
    """Whether the words after a URL are the rest of it, as opposed to its title."""
    last = url.split("/")[-1]
    if url.count("/") < 3 or not last or url.endswith((",", ";")) or _FILE_END.search(url):
        return False
    is_set_off = bool(re.match(r"""[-–—:"“\[]|\([^()]*\)[.,;]?$""", rest)) or url.endswith((":", "."))
    # A lower-case slug is complete where a capital follows it, and so is one that joins its words with dashes.
    is_complete = "?" not in url and (bool(re.search(r"\w[-_]\w", last)) or (last.islower() and rest[0].isupper()))
    if _FILE_END.search(rest.rstrip(",;")):
        if not is_set_off and not (last.islower() and rest[0].isupper()):
            return True
    elif is_set_off or _WITHOUT_SCHEME.fullmatch(rest) or (is_complete and "/" not in rest):
        return False
    raise _UnclearError(
        f"holds {f'{url} {rest}'[:100]!r}, where the URL may or may not end at the space."
        " Write a space in a URL as %20, and put a title before its URL."
    )
