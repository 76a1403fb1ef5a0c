"""A page's lines, gathered into paragraphs, table rows and key figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from fnsum.dates import MONTHS
from fnsum.document import Kind
from fnsum.readers.assembly import Block, cleaned
from fnsum.readers.pdf.hyphens import Hyphens
from fnsum.readers.pdf.lines import LINE_END_HYPHEN, Line
from fnsum.segment.blocks import BULLET
from fnsum.segment.words import LINKING_WORDS, SENTENCE_END

_MARK = re.compile(r"[^\w£$€(%]{1,2}|[lnoqu]|\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})[.)]|\d\d?(?:\.\d\d?)+")
_CELL = re.compile(r"[(+\-–−]*(?:US|A)?[£$€]? ?\(?\d[\d,.]*\)?(?:%|p|c|x|m|bn)?\)?|[–—\-$£€%]|n/a")
_KEY_FIGURE = re.compile(
    r"(?:c\.|[(+\-–−>~]|up |down )* ?(?:US|A|C)?[£$€]?\(?\d[\d,.]*\)? ?"
    r"(?:%|p|c|x|m|bn?|k|million|billion|pence|cents)?[)+]{0,2}",
    re.IGNORECASE,
)
_NAMES_SOMETHING = re.compile(
    rf"\b(?!(?:figures|year|ended|from|down|for|the)\b|(?:{'|'.join(MONTHS)})[a-z]* \d)[a-z]{{3}}",
    re.IGNORECASE,
)
_LARGE = 1.35  # a key figure, against its label


@dataclass(slots=True)
class Box:
    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float
    kind: Kind | None = None

    @classmethod
    def of(cls, line: Line, kind: Kind | None = None) -> "Box":
        top, bottom = line.baseline - 0.7 * line.size, line.baseline + 0.1 * line.size
        return cls([line], line.left, line.right, top, bottom, kind)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def take(self, other: "Box") -> None:
        self.lines += other.lines
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.top, self.bottom = min(self.top, other.top), max(self.bottom, other.bottom)


def to_boxes(lines: list[Line]) -> list[Box]:
    """Lines that stand one under another in the same type, then figures with their labels."""
    boxes: list[Box] = []
    open_boxes: list[Box] = []
    for line, is_row in _whole_lines(lines):
        box = Box.of(line, Kind.ROW if is_row else None)
        open_boxes = [b for b in open_boxes if line.baseline - b.bottom < 2.2 * b.lines[-1].size]
        above = [b for b in open_boxes if b.left < line.right and line.left < b.right]
        nearest = max(above, key=lambda b: b.bottom, default=None)
        if nearest and not is_row and not nearest.kind and _is_next_line(nearest, line):
            nearest.take(box)
        else:
            boxes.append(box)
            open_boxes.append(box)
    return _with_labels(boxes)


def _whole_lines(lines: list[Line]) -> Iterator[tuple[Line, bool]]:
    """Pieces of one line rejoined, top to bottom, and whether each is a table's row."""
    level: list[Line] = []
    for line in [*sorted(lines, key=lambda line: line.baseline), None]:
        if level and (
            not line or line.baseline - level[0].baseline > 0.4 * min(line.size, level[0].size)
        ):
            yield from _joined(sorted(level, key=lambda line: line.left))
            level = []
        level += [line] if line else []


def _joined(level: list[Line]) -> Iterator[tuple[Line, bool]]:
    line, is_row = level[0], False
    for piece, following in pairwise([*level[1:], None]):
        assert piece
        gap, size = piece.left - line.right, min(line.size, piece.size)
        if gap < -size and piece.text in line.text:  # drawn twice, for a shadow or a bold look
            continue
        is_alike = max(line.size, piece.size) < 1.25 * size
        if gap < 4.5 * size and not is_row and _MARK.fullmatch(line.text):
            mark = "•" if len(line.text) == 1 else line.text
            line = replace(piece, text=f"{mark} {piece.text}", left=line.left)
        elif is_alike and -size < gap < 0.95 * size:
            text = line.text + " " * (gap > 0.12 * size) + piece.text
            usual = max(line, piece, key=lambda each: len(each.text))
            line = replace(usual, text=text, left=line.left, right=piece.right)
        elif is_alike and _is_cell(piece) and (is_row or _opens_a_row(line, piece, following)):
            line, is_row = replace(line, text=f"{line.text} {piece.text}", right=piece.right), True
        else:
            yield line, is_row
            line, is_row = piece, False
    yield line, is_row


def _is_cell(piece: Line) -> bool:
    return all(map(_CELL.fullmatch, piece.text.split()))


def _opens_a_row(label: Line, cell: Line, following: Line | None) -> bool:
    """As against a page number, a dash or a key figure in the next column."""
    if len(label.text) > 90 or SENTENCE_END.search(label.text) or label.size > 13:
        return False
    is_alone = not (following and _is_cell(following))
    return not (is_alone and (len(cell.text) <= 3 or _MARK.fullmatch(cell.text)))


def _is_next_line(box: Box, line: Line) -> bool:
    last = box.lines[-1]
    size, step = last.size, line.baseline - last.baseline
    if abs(line.size - size) > 0.08 * size or step < 0.5 * size:
        return False
    usual = last.baseline - box.lines[-2].baseline if len(box.lines) > 1 else 1.5 * size
    goes_on = line.text[0].islower() or last.text.rsplit(None, 1)[-1] in LINKING_WORDS
    if step > (2.1 * size if goes_on and len(box.lines) == 1 else 1.2 * usual):
        return False
    if BULLET.match(line.text) and not (goes_on and line.text[0] in "–—-(0123456789"):
        return False
    if goes_on or last.text[-1] in f",{LINE_END_HYPHEN}":
        return True
    width = max(box.right, line.right) - box.left
    next_word = (line.right - line.left) * (len(line.text.split(None, 1)[0]) + 1) / len(line.text)
    was_full = last.right + next_word > box.left + 0.93 * width
    if (line.font, line.is_bold) != (last.font, last.is_bold):
        is_heading = last.is_bold and len(box.lines) == 1
        return was_full and not is_heading and not SENTENCE_END.search(last.text)
    if was_full:
        return True
    # A display heading is broken wherever it looks best.
    return size >= 13 and len(box.lines) < 4 and not SENTENCE_END.search(last.text)


def _with_labels(boxes: list[Box]) -> list[Box]:
    """A large number takes the small print just over and under it, each going to the nearest."""
    figures = [
        box
        for box in boxes
        if len(box.lines) == 1 and box.lines[0].size >= 12 and _KEY_FIGURE.fullmatch(box.text)
    ]
    if not figures:
        return boxes
    labels: dict[int, list[Box]] = {id(figure): [] for figure in figures}
    taken = set()
    for box in boxes:
        if id(box) in labels or len(box.text) > 130:
            continue
        near = [
            (max(figure.top - box.bottom, box.top - figure.bottom), place)
            for place, figure in enumerate(figures)
            if box.left < figure.right
            and figure.left < box.right
            and figure.lines[0].size > _LARGE * box.lines[0].size
        ]
        gap, place = min(near, default=(1e9, 0))
        if gap < max(0.7 * figures[place].lines[0].size, 1.3 * box.lines[0].size):
            labels[id(figures[place])].append(box)
            taken.add(id(box))
    for figure in figures:
        for label in labels[id(figure)]:
            figure.take(label)
        figure.lines.sort(key=lambda line: line.baseline)
        is_labelled = any(_NAMES_SOMETHING.search(label.text) for label in labels[id(figure)])
        figure.kind = Kind.FIGURE if is_labelled else Kind.ROW
    return [box for box in boxes if id(box) not in taken]


def to_blocks(boxes: list[Box], page: int, hyphens: Hyphens) -> Iterator[Block]:
    for box in boxes:
        text = reduce(hyphens.joined, (line.text for line in box.lines))
        usual = max(box.lines, key=lambda line: len(line.text))
        is_bold = all(line.is_bold for line in box.lines)
        text = cleaned(text.replace(LINE_END_HYPHEN, "-"))
        yield Block(text, usual.size, (usual.font, round(usual.size)), is_bold, page, box.kind)
