"""HTML, XHTML and inline XBRL. libxml2's HTML parser fetches nothing and reads no DTD."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from lxml import etree

from fnsum.document import Document, Kind
from fnsum.readers.assembly import Block, assemble, cleaned
from fnsum.readers.limits import check_limit
from fnsum.readers.styles import Sheet, Type
from fnsum.readers.xbrl import TaggedFacts
from fnsum.segment.blocks import BULLET
from fnsum.segment.words import AMOUNT, letters_of
from fnsum.settings import Limits
from fnsum.text import decode

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd div dl dt figcaption figure footer "
    "h1 h2 h3 h4 h5 h6 header hr li main ol p pre section table tr ul".split()
)
_UNSEEN = frozenset("head ix:header nav noscript script style svg template title".split())
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=\s]{200,}")
_PAGE_NUMBER = re.compile(r"(?:[A-Z]-|-|Page)? ?(?:\d{1,3}|[ivx]{1,4}) ?-?|table of contents", re.I)
# A table gives a figure's currency sign, bracket and per cent sign cells of their own.
_SPLIT_CELL = re.compile(r"(?<=[$£€(]) (?=[\d(])|(?<=[\d)]) (?=[%)])")
_REPEATS = 5


@dataclass(slots=True)
class _Element:
    tag: str
    type: Type


class _Walker:
    """Receives the parser's events and gathers blocks of text."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.sheet = Sheet()
        self.facts = TaggedFacts()
        self.open = [_Element("", Type())]
        self.within: Counter[str] = Counter()
        self.blocks: list[Block] = []
        self.parts: list[str] = []
        self.types: Counter[Type] = Counter()
        self.characters = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        check_limit(len(self.open), self.limits, "nesting")
        self._boundary(tag)
        own = self.sheet.type_of(tag, attributes, self.open[-1].type)
        self.open.append(_Element(tag, replace(own, is_hidden=True) if tag in _UNSEEN else own))
        self.within[tag] += 1
        self.facts.start(tag, attributes)
        if tag == "li":
            self.parts.append("• ")

    def end(self, tag: str) -> None:
        self._boundary(tag)
        self.within[self.open.pop().tag] -= 1
        self.facts.end(tag)
        if tag == "style":
            self.sheet.finish()

    def data(self, text: str) -> None:
        element = self.open[-1]
        self.facts.data(text)
        if element.tag == "style":
            self.sheet.add(text)
        elif not element.type.is_hidden and not (element.tag == "sup" and len(text) < 4):
            self.characters += len(text)
            check_limit(self.characters, self.limits, "characters")
            self.parts.append(text if self.within["pre"] else text.replace("\n", " "))
            self.types[element.type] += len(text.strip())

    def close(self) -> None:
        self._flush()

    def _boundary(self, tag: str) -> None:
        if tag == "br":
            self.parts.append("\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")
        elif tag in _BLOCKS:
            # A row's cells stay on one line, unless the table only lays out paragraphs.
            in_row = self.within["tr"] and tag not in ("tr", "table")
            if in_row and self.types.total() < 200:
                self.parts.append(" ")
            else:
                self._flush()

    def _flush(self) -> None:
        if self.types.total() and not (
            self.types.total() == 1 and BULLET.match("".join(self.parts).strip())
        ):
            usual = self.types.most_common(1)[0][0]
            is_bold = all(kind.is_bold for kind, count in self.types.items() if count > 2)
            for text in re.split(r"\n\s*\n", "".join(self.parts)):
                text = _SPLIT_CELL.sub("", cleaned(text)) if self.within["table"] else cleaned(text)
                block = Block(text, usual.size, usual, is_bold and usual.is_bold)
                if any(self.within[f"h{level}"] for level in range(1, 7)) and len(text) < 200:
                    block.kind = Kind.HEADING
                self.blocks.append(block)
        elif self.types.total() or "• " in self.parts[-3:]:
            return  # a bullet's mark waits for its text
        self.parts, self.types = [], Counter()


def read(data: bytes, limits: Limits) -> Document:
    return read_set([data], limits)


def read_set(files: list[bytes], limits: Limits) -> Document:
    walker = _Walker(limits)
    for data in files:
        parser = etree.HTMLParser(target=walker, no_network=True, huge_tree=True)
        parser.feed(_EMBEDDED.sub("", decode(data)))
        parser.close()
    blocks = [block for block in walker.blocks if block.text]
    if _is_a_block_to_a_line(blocks):
        document = Document("".join(f"{block.text}\n" for block in blocks))
    else:
        document = assemble(_without_furniture(blocks))
    return replace(document, company=walker.facts.company, period_end=walker.facts.period_end)


def _is_a_block_to_a_line(blocks: list[Block]) -> bool:
    """As in a page converted from a PDF, which is then just hard-wrapped text."""
    run_on = sum(len(block.text) for block in blocks if block.text[0].islower())
    return run_on > 0.25 * sum(len(block.text) for block in blocks)


def _without_furniture(blocks: list[Block]) -> list[Block]:
    """What is left of the printed pages: their numbers, and lines that come back with one."""
    keys = [letters_of(block.text) if len(block.text) < 100 else "" for block in blocks]
    numbered: dict[str, set[str]] = {}
    for key, block in zip(keys, blocks, strict=True):
        is_numbered = len(key) > 8 and re.search(r"^\d{1,3} | \d{1,3}$", block.text)
        if is_numbered and not AMOUNT.search(block.text):
            numbered.setdefault(key, set()).add(block.text)
    running = {key for key, texts in numbered.items() if len(texts) >= _REPEATS}
    return [
        block
        for key, block in zip(keys, blocks, strict=True)
        if key not in running and not _PAGE_NUMBER.fullmatch(block.text)
    ]
