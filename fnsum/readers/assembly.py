"""From a laid-out report's blocks, in reading order, to a Document with a paragraph to a line."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import pairwise

from fnsum.document import Document, Kind, Paragraph
from fnsum.readers.outline import headed_sections
from fnsum.segment.blocks import BULLET, is_title_case
from fnsum.segment.words import LINKING_WORDS, SENTENCE_END
from fnsum.text import normalise

_CLEANED = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff", "")
)
_SYMBOL_FONT_BULLET = re.compile(r"^[\ue000-\uf8ff\ufffd]+ ?")
_ROW = re.compile(
    r"(?: (?:[(+\-–−]*(?:US)?[£$€]? ?\(?\d[\d,.]*\)? ?(?:%|p|c|x|m|bn)?\)?|[–—\-]|n/a)){2}$"
)
_WORD = re.compile(r"[^\W\d_]{3}")
_BRAND = re.compile(r"\b[a-z](?=[A-Z])")  # as in "eCommerce"
_LOOK_AHEAD = 8
_MAX_HEADING_WORDS = 16


@dataclass(slots=True)
class Block:
    text: str
    size: float
    style: Hashable  # blocks set in the same type have the same style
    is_bold: bool = False
    page: int = 0
    kind: Kind | None = None  # where the format itself says
    runs_on: bool = False  # into the next block, over the end of a page


def cleaned(text: str) -> str:
    text = " ".join(normalise(text).translate(_CLEANED).split())
    return _SYMBOL_FONT_BULLET.sub("• ", text).rstrip()


def assemble(blocks: list[Block], pages: int = 0) -> Document:
    """`pages` is 0 for a format that has none."""
    blocks = [block for block in blocks if block.text]
    if not blocks:
        return Document("")
    body = body_size(blocks)
    for before, block in pairwise([blocks[0], *blocks]):
        is_cut_off = (
            before.style == block.style and len(before.text) > 80 and before.text[-1].isalpha()
        )
        block.kind = block.kind or _kind(block, body, is_cut_off)
    parts: list[str] = []
    paragraphs: list[Paragraph] = []
    page_starts = [0] if pages else []
    offset, runs_on = 0, False
    for block in _rejoined(blocks):
        if block.page >= len(page_starts) > 0:
            turns = block.page + 1 - len(page_starts)
            page_starts += [offset] * turns
        end = offset + len(block.text)
        if runs_on:
            paragraphs[-1] = replace(paragraphs[-1], end=end)
        else:
            paragraphs.append(Paragraph(offset, end, block.kind or Kind.ROW, block.size / body))
        parts += [block.text, "\n"]
        offset, runs_on = end + 1, block.runs_on
    document = Document("".join(parts), tuple(page_starts), tuple(paragraphs))
    return replace(document, sections=tuple(headed_sections(document)))


def body_size(blocks: list[Block]) -> float:
    """The size in which most of the prose is set."""
    sizes: Counter[float] = Counter()
    for block in blocks:
        sizes[block.size] += len(block.text) if len(block.text) > 150 else 1
    return sizes.most_common(1)[0][0] or 1


def _kind(block: Block, body: float, follows_half_a_sentence: bool) -> Kind:
    text, words = block.text, block.text.count(" ") + 1
    if not _WORD.search(text) or (_ROW.search(text[-50:]) and not SENTENCE_END.search(text)):
        return Kind.ROW
    stands_out = block.size > 1.12 * body or block.is_bold or text.isupper()
    is_open = text[-1] not in ".,;”" and text.rsplit(None, 1)[-1] not in LINKING_WORDS
    if BULLET.match(text) and not (text[0].isalnum() and stands_out and is_open and words < 8):
        return Kind.BULLET
    if words <= _MAX_HEADING_WORDS and is_open and stands_out:
        return Kind.HEADING
    if words <= 6 and is_open and is_title_case(_BRAND.sub("", text)) and not text[-1].isdigit():
        return Kind.SENTENCE if follows_half_a_sentence else Kind.HEADING
    is_quote = text[0] in '“‘"' and (block.size > 1.1 * body or block.is_bold)
    return Kind.FRAGMENT if is_quote or block.size < 0.78 * body else Kind.SENTENCE


def _rejoined(blocks: list[Block]) -> list[Block]:
    """Join the halves of a paragraph that a column or a page parted, around whatever is between."""
    blocks = blocks[::-1]  # so that the next is the cheapest to take
    done: list[Block] = []
    while blocks:
        block = blocks.pop()
        between = _between_halves(block, blocks[: -_LOOK_AHEAD - 1 : -1])
        if between is None:
            done.append(block)
            continue
        *asides, rest = (blocks.pop() for _ in range(between + 1))
        if rest.page == block.page:
            rest = replace(block, text=f"{block.text} {rest.text}")
        else:
            if not (done and done[-1].runs_on):
                done += [aside for aside in asides if aside.page < rest.page]
            asides = [aside for aside in asides if aside.page == rest.page]
            done.append(replace(block, runs_on=True))
        blocks += [*asides[::-1], rest]
    return done


def _between_halves(block: Block, following: list[Block]) -> int | None:
    """How many blocks lie between this one and the rest of its paragraph, if it has a rest."""
    if block.kind not in (Kind.SENTENCE, Kind.BULLET) or len(block.text) < 25:
        return None
    if SENTENCE_END.search(block.text[-4:]) or block.text[-1] in ":;":
        return None
    last = block.text.rsplit(None, 1)[-1]
    is_open = last in LINKING_WORDS or last[-1] == ","
    is_prose = block.kind is Kind.SENTENCE and (len(block.text) > 140 or ". " in block.text)
    is_open = is_open or (len(block.text) > 140 and last.istitle())
    for between, other in enumerate(following):
        if other.page > block.page + 1:
            break
        if other.style == block.style and other.kind is not Kind.ROW:
            if other.kind is Kind.BULLET:
                break
            is_sentence = other.kind is Kind.SENTENCE
            if other.text[0].islower() or ((is_open or is_prose) and is_sentence):
                return between
            break
    return None
