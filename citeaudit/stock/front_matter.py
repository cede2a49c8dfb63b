"""A card's front matter: YAML in which a text field holds what was typed, whatever YAML would make of it."""

import re
from functools import cached_property
from typing import Any

import yaml

from citeaudit.core import yaml_files

_TEXTS = {
    *("title", "author", "scope", "confirmed_by", "text", "step", "breaking_point"),
    *("document", "page", "span", "collected_by", "answers_to", "falls_when"),
}
_LISTS_OF_TEXTS = {"not_asked", "conditions", "entries"}
_MAY_BE_NULL = {"url", "key", "ending", "benefits", "costs"}
_NULLS = ("null", "Null", "NULL", "~")

# A text in quotes, or the head of a block, with nothing after it but a comment. YAML reads these whole.
_QUOTED = r""" "(?:[^"\\]|\\.)*" | '(?:[^']|'')*' """
_DELIMITED = r"(?sx) \s* (?: %s | [|>][-+]? | [|>][-+]?\d[-+]?(?=\s*\n[ ]{%d}) ) [ \t]* (?:\#(?:[ \t][^\n]*)?)? \n"
# "ranked  # 1" is a slip of the space bar, and no comment.
_COMMENT = re.compile(r"^\s*#(\s.*)?$|(?<=\S)\s{2,}#(\s+[^\s\d].*|\s*)$")
# Between brackets, what would end a text too soon: the comma of 1,200, the # of #1, or a question mark.
_GOES_ON = re.compile(r"(?:(?:(?<=\d),(?=\d)| +#(?=\S)| *\?)[^,\]}\n]*)+")


def parse(text: str, name: str) -> dict[str, Any]:
    return yaml_files.parse(f"{text}\n", name, first_line=2, loader=_Loader)


class _Loader(yaml_files.Loader):
    """Each `fetch_` method is PyYAML's, which calls it on meeting that token."""

    # The last key that was read.
    _field = ""

    def fetch_value(self) -> None:
        self._field = str(getattr(self.tokens[-1], "value", "")) if self.tokens else ""
        super().fetch_value()
        if self._field in _TEXTS:
            self._fetch_text()

    def fetch_block_entry(self) -> None:
        super().fetch_block_entry()
        if self._field in _LISTS_OF_TEXTS:
            self._fetch_text()

    def fetch_anchor(self) -> None:
        if self._is_yaml_markup():
            super().fetch_anchor()
        else:
            self.fetch_plain()

    def fetch_tag(self) -> None:
        if self._is_yaml_markup():
            super().fetch_tag()
        else:
            self.fetch_plain()

    def scan_plain(self) -> yaml.ScalarToken:
        token: yaml.ScalarToken = super().scan_plain()
        is_text = self._field in _TEXTS | _LISTS_OF_TEXTS
        if self.flow_level and is_text and (rest := _GOES_ON.match(self.buffer, token.end_mark.pointer)):
            token.value += rest[0].rstrip()
            self.forward(rest.end() - self.pointer)
        # Only a plain token is ever taken for a number, a date, a truth value or null.
        token.plain = token.value == "<<" or (self._field in _MAY_BE_NULL and token.value in _NULLS)
        return token

    def _fetch_text(self) -> None:
        """The rest of the line, and the more deeply indented lines after it."""
        delimited = re.compile(_DELIMITED % (_QUOTED, self.indent + 1))
        if self.flow_level or delimited.match(self.buffer, self.pointer) or self._is_yaml_markup():
            return
        extent = re.compile(rf"[^\n]*(?:(?:\n *(?:#[^\n]*)?(?=\n))*?\n {{{self.indent + 1},}}\S[^\n]*)*")
        typed = extent.match(self.buffer, self.pointer)
        assert typed
        start = self.get_mark()
        self._refuse_structure(typed[0])
        self.forward(len(typed[0]))
        self.tokens.append(yaml.ScalarToken(self._folded(typed[0]), False, start, self.get_mark()))
        self.allow_simple_key = False

    def _folded(self, typed: str) -> str:
        """As YAML joins lines: a line break is a space, and an empty line is a line break."""
        first, *others = typed.split("\n")
        lines = [first if first.lstrip().startswith("#") else _COMMENT.sub("", first)]
        lines += [
            _COMMENT.sub("", line)
            for line in others
            if not (_COMMENT.match(line) or re.match(rf" {{0,{self.indent}}}#", line))
        ]
        text = "\n".join(line.strip() for line in lines).strip()
        return re.sub(r"\n(\n*)", lambda breaks: breaks[1] or " ", text)

    def _refuse_structure(self, typed: str) -> None:
        """A list, or a field that is indented by mistake, would otherwise become part of the text."""
        if self._field in _TEXTS and re.match(r" *\n\s*- ", typed):
            raise yaml.MarkedYAMLError(
                problem=f"`{self._field}` is one text, not a list", problem_mark=self.get_mark(), note="Join its items"
            )
        fields = "|".join([*_TEXTS, *_LISTS_OF_TEXTS, *_MAY_BE_NULL, "type", "family", "links"])
        if found := re.search(rf"\n +({fields}):\s", f"{typed}\n"):
            self.forward(found.start(1))
            raise yaml.MarkedYAMLError(problem=f"`{found[1]}` is indented under a text", problem_mark=self.get_mark())

    def _is_yaml_markup(self) -> bool:
        """`!!str`, or an `&name` or `*name` that has its other half in the card."""
        found = re.compile(r"\s*(?:!!str\s|([&*])([\w-]+)(?=[\s,\]}]))").match(self.buffer, self.pointer)
        return bool(found and (not found[1] or found[2] in self._alias_names))

    @cached_property
    def _alias_names(self) -> set[str]:
        named = re.findall(r"[:,\[-]\s*&([\w-]+)\s", self.buffer)
        return set(named) & set(re.findall(r"[:,\[-]\s*\*([\w-]+)(?= *[,\]}\n]| +#)", self.buffer))
