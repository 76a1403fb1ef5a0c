"""A report's inline XBRL facts, gathered from the HTML parser's events."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fnsum.readers.xbrl_formats import number_of, text_of
from fnsum.reading import TaggedNumber, Tags
from fnsum.text import cleaned

# The HTML parser gives the names of elements and attributes in lower case.
_PERIOD = ("startdate", "enddate", "instant")
_MEMBERS = ("explicitmember", "typedmember")
_WITH_TEXT = frozenset(
    ("nonfraction", "nonnumeric", "continuation", "exclude", "measure", *_PERIOD, *_MEMBERS)
)
_MAX_TEXT = 300
_MAX_PIECES = 200


class _Attributes(NamedTuple):
    """Those of a fact that matter, by their names in the markup."""

    name: str
    contextref: str
    unitref: str
    format: str
    scale: str
    sign: str
    continuedat: str

    @classmethod
    def of(cls, attributes: Mapping[str, str]) -> "_Attributes":
        return cls(*[sys.intern(attributes.get(name, "")) for name in cls._fields])

    @property
    def transform(self) -> str:
        return self.format.rpartition(":")[2].replace("-", "").lower()


@dataclass(slots=True)
class NumberTag:
    attributes: _Attributes
    text: str | None = None
    part: int | None = None
    row: str | None = None


@dataclass(slots=True)
class _Text:
    attributes: _Attributes
    text: str | None  # None if it is too long to be a name or a date
    first_line: int
    last_line: int


@dataclass(slots=True)
class _Context:
    dates: dict[str, str] = field(default_factory=dict)
    members: list[str] = field(default_factory=list)

    @property
    def is_group(self) -> bool:
        """In the UK's taxonomies, a context with no dimension is then the parent company's."""
        return self.members == ["Consolidated"]


class TagCollector:
    def __init__(self) -> None:
        self.heard: list[str] | None = None  # the text since the outermost open fact began
        self._open: list[tuple[Mapping[str, str], int, int, NumberTag | None]] = []
        self._line = 0
        self._numbers: list[NumberTag] = []
        self._texts: list[_Text] = []
        self._continuations: dict[str, _Text] = {}
        self._contexts: dict[str, _Context] = {}
        self._units: dict[str, list[str]] = {}
        self._context = _Context()
        self._measures: list[str] = []

    def part_lines(self) -> None:
        self._line += 1
        if self.heard:
            self.heard.append(" ")

    def start(self, tag: str, attributes: Mapping[str, str]) -> NumberTag | None:
        name = tag.rpartition(":")[2]
        number = None
        if name == "context":
            self._context = self._contexts[attributes.get("id", "")] = _Context()
        elif name == "unit":
            self._measures = self._units[attributes.get("id", "")] = []
        elif name in _WITH_TEXT:
            if name == "nonfraction":
                self._numbers.append(number := NumberTag(_Attributes.of(attributes)))
            if self.heard is None:
                self.heard = []
            self._open.append((attributes, len(self.heard), self._line, number))
        return number

    def end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name not in _WITH_TEXT or self.heard is None:
            return
        attributes, start, line, number = self._open.pop()
        is_short = len(self.heard) - start <= _MAX_PIECES
        text = "".join(self.heard[start:]) if is_short else None
        if number:
            number.text = text
        elif name == "exclude":
            del self.heard[start:]
        elif name in ("nonnumeric", "continuation"):
            text = text if text is None or len(text) < 10 * _MAX_TEXT else None
            fact = _Text(_Attributes.of(attributes), text, line, self._line)
            if name == "nonnumeric":
                self._texts.append(fact)
            elif "id" in attributes:
                self._continuations[attributes["id"]] = fact
        else:
            self._define(name, (text or "").strip())
        if not self._open:
            self.heard = None

    def tags(self) -> Tags:
        return Tags(self._tagged_texts(), self._tagged_numbers())

    def _define(self, name: str, value: str) -> None:
        if name in _PERIOD:
            self._context.dates[name] = value[:10]
        elif name == "measure":
            self._measures.append(value.rpartition(":")[2])
        else:
            self._context.members.append(value.rpartition(":")[2])

    def _context_of(self, fact: NumberTag | _Text) -> _Context:
        return self._contexts.get(fact.attributes.contextref) or _Context()

    def _tagged_texts(self) -> dict[str, str]:
        texts: dict[str, str] = {}
        for fact in sorted(self._texts, key=lambda fact: bool(self._context_of(fact).members)):
            name = fact.attributes.name.rpartition(":")[2]
            if name in texts or name.endswith(("TextBlock", "Explanatory")):
                continue
            if text := text_of(self._whole_text(fact), fact.attributes.transform, name):
                texts[name] = text
        return texts

    def _whole_text(self, fact: _Text) -> str:
        text = ""
        part: _Text | None = fact
        line = fact.first_line
        while part:
            if part.text is None or len(text) > 10 * _MAX_TEXT:
                return ""
            text += " " * (part.first_line != line) + part.text
            line = part.last_line
            part = self._continuations.pop(part.attributes.continuedat, None)
        text = cleaned(text)
        return text if len(text) <= _MAX_TEXT else ""

    def _tagged_numbers(self) -> list[TaggedNumber]:
        found: list[tuple[TaggedNumber, bool]] = []
        for number in self._numbers:
            context = self._context_of(number)
            end = context.dates.get("enddate") or context.dates.get("instant")
            if not end or (context.members and not context.is_group):
                continue
            own = number.attributes
            value = number_of(number.text or "", own.transform, own.scale, own.sign)
            if value is not None:
                concept, start = own.name, context.dates.get("startdate")
                unit = "/".join(self._units.get(own.unitref, ()))
                tagged = TaggedNumber(concept, value, unit, start, end, number.part, number.row)
                found.append((tagged, context.is_group))
        of_group = {(number.concept, number.end) for number, is_group in found if is_group}
        return [n for n, is_group in found if is_group or (n.concept, n.end) not in of_group]
