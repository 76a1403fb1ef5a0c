"""A page's text as lines, each with its place and its type."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for one. It also leaves out the line break.

_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_SPACES = re.compile(r"\s+")
_BOLD = re.compile(rb"bold|black|heavy|semi|demi|medium|-bd|-md", re.IGNORECASE)
_MAY_BE_A_MARK = re.compile(
    r"[A-E1-9](?:(?<=[a-z)%].)|(?<=[A-Z]{3}\d)|(?<=20\d{3}))(?:,[A-E1-9])*(?!\w)"
)
_GUTTER = 0.95  # of the type's size


@dataclass(slots=True)
class Line:
    """Lengths are in points, and y grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: bytes
    is_bold: bool
    margin: float  # how near the page's edge it is, as a share of the page


class _Characters:
    """PDFium's text page. Every call costs time, so few of the characters are asked about."""

    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self.page = page.raw
        count = page.count_chars()
        buffer = (ctypes.c_ushort * (count + 1))()
        length = max(raw.FPDFText_GetText(self.page, 0, count, buffer) - 1, 0) if count else 0
        self.text = "".join(map(chr, memoryview(buffer).cast("B").cast("H")[:length]))
        self.is_aligned = length == count
        self._rectangle, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)

    def index(self, offset: int) -> int:
        return (
            offset if self.is_aligned else raw.FPDFText_GetCharIndexFromTextIndex(self.page, offset)
        )

    def box(self, offset: int, turns: int) -> tuple[float, float, float, float]:
        """Left, right, top and bottom, with the page turned so that its text is upright."""
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self.page, self.index(offset), box)
        return _turned(box.left, box.right, box.top, box.bottom, turns)

    def type_at(self, offset: int) -> tuple[float, float, bytes]:
        """Quarter turns, size and font."""
        index, matrix = self.index(offset), self._matrix
        raw.FPDFText_GetMatrix(self.page, index, matrix)
        size = raw.FPDFText_GetFontSize(self.page, index) * math.hypot(matrix.c, matrix.d)
        length = raw.FPDFText_GetFontInfo(self.page, index, self._name, 128, None)
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        name = self._name.value.rpartition(b"+")[2] if 0 < length <= 128 else b""
        return round(turns, 1) % 4, round(abs(size), 1), name


def _turned(
    left: float, right: float, top: float, bottom: float, turns: int
) -> tuple[float, float, float, float]:
    for _ in range(turns):
        left, right, top, bottom = bottom, top, -left, -right
    return left, right, -top, -bottom


def page_lines(page: pypdfium2.PdfPage) -> list[Line]:
    """Without text that is off the page or at an angle, as side tabs and watermarks are."""
    with closing(page.get_textpage()) as text_page:
        characters = _Characters(text_page)
        found = [
            (match.span(), characters.type_at(_typical(characters.text, *match.span())))
            for match in _LINE.finditer(characters.text)
        ]
        angles: Counter[float] = Counter()
        for (start, end), (angle, _, _) in found:
            angles[angle] += end - start
        usual = angles.most_common(1)[0][0] if angles else 0
        turns = round(usual) % 4
        x0, y0, x1, y1 = page.get_bbox()
        west, east, north, south = _turned(x0, x1, y1, y0, turns)
        lines = []
        for span, (angle, size, font) in found:
            if angle != usual or not size:
                continue
            for start, end, left, right in _pieces(characters, *span, size, turns):
                middle = _typical(characters.text, start, end)
                _, own_size, own_font = (
                    (0, size, font) if (start, end) == span else characters.type_at(middle)
                )
                _, _, top, bottom = characters.box(middle, turns)
                baseline = 0.75 * bottom + 0.25 * top
                if not (west < (left + right) / 2 < east and north < baseline < south):
                    continue
                margin = min(baseline - north, south - baseline) / (south - north)
                margin = min(margin, min(right - west, east - left) / (east - west))
                is_bold = bool(_BOLD.search(own_font))
                if is_bold:  # a bold phrase in a sentence does not make a heading
                    is_bold = characters.type_at(end - 1)[2] == own_font or end - start < 25
                text = _without_marks(characters, start, end, own_size)
                lines.append(
                    Line(text, left, right, baseline, own_size or size, own_font, is_bold, margin)
                )
        return lines


def _without_marks(characters: _Characters, start: int, end: int, size: float) -> str:
    """A raised footnote mark would otherwise become the last letter of its word."""

    def unless_raised(mark: re.Match[str]) -> str:
        return "" if characters.type_at(start + mark.start())[1] < 0.8 * size else mark[0]

    return _MAY_BE_A_MARK.sub(unless_raised, characters.text[start:end])


def _typical(text: str, start: int, end: int) -> int:
    """A character from the middle, since a line may open with a bullet or close with a mark."""
    middle = (start + end - 1) // 2
    while middle > start and not text[middle].isalnum():
        middle -= 1
    return middle


def _pieces(
    characters: _Characters, start: int, end: int, size: float, turns: int
) -> Iterator[tuple[int, int, float, float]]:
    """Cut where a line leaps a gutter or to another height, as columns drawn row by row do."""
    left, _, _, bottom = characters.box(start, turns)
    _, last, _, last_bottom = characters.box(end - 1, turns)
    is_level = abs(last_bottom - bottom) < 0.6 * size
    is_tight = 0 < last - left < 0.56 * size * (end - start)
    first, count = characters.index(start), end - start
    if not (is_level and is_tight and raw.FPDFText_CountRects(characters.page, first, count) < 2):
        spaces = [
            (space, characters.box(space.start() - 1, turns), characters.box(space.end(), turns))
            for space in _SPACES.finditer(characters.text, start, end)
        ]
        gaps = sorted(after[0] - before[1] for _, before, after in spaces)
        usual = gaps[len(gaps) // 2] if len(gaps) > 3 else 0  # wide in a justified line
        gutter = max(_GUTTER * size, min(1.5 * usual, 2 * size))
        for space, (_, right, _, before), (following, _, _, after) in spaces:
            if not -size < following - right < gutter or abs(after - before) > 0.6 * size:
                yield start, space.start(), left, right
                start, left = space.end(), following
    yield start, end, left, max(last, left)
