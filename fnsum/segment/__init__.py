"""Text to sentences and headings, for the hard-wrapped text that comes out of annual reports."""

import re
from bisect import bisect
from collections.abc import Iterator

from fnsum.document import Document, Kind, Paragraph, Sentence, Span
from fnsum.segment.blocks import Block, Capitals, blocks, is_title_case
from fnsum.segment.furniture import body_lines
from fnsum.segment.words import ABBREVIATIONS, AMOUNT, OPENING_WORDS, TITLES, TOKEN

# Text with no stops is cut at this length, so that one unit can never swallow a summary.
MAX_SENTENCE_WORDS = 120
_MAX_HEADING_WORDS = 10
_ENOUGH_PAGES = 70_000  # characters in which a running header shows itself by repeating
_LONGEST_LINE = 2000

_STOP = re.compile(r"[.!?][\"'’”)\]]*(?=\s|$)")
_NEXT_WORD = re.compile(r"\s*[\"'‘“(\[]*(\S+)")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")  # p.a., U.S., p.l.c.
# Kerning can open a gap after a decimal point: "4. 1%".
_WHOLE_PART = re.compile(r"[£$€]?\d{1,3}")
_DECIMAL_PART = re.compile(r"\d{1,2}(?:[%mp].*|bn.*)?")
_FINISHING_MARKS = tuple(".!?:;")
_CLOSING_MARKS = "\"'’”)]"


def segment(document: Document) -> list[Sentence]:
    """Every unit of the report in reading order. Running headers and footers are left out."""
    return segment_stretches(document, [(0, len(document.text))], Capitals(document.text))[0]


def segment_stretches(
    document: Document, stretches: list[Span], capitals: Capitals
) -> list[list[Sentence]]:
    """The units of the lines that each stretch touches. Its first and last may not be whole."""
    if document.paragraphs is not None:
        return [list(_laid_out(document, document.paragraphs, stretch)) for stretch in stretches]
    text = document.text[: max(stretches[-1][1] + _LONGEST_LINE, _ENOUGH_PAGES)]
    lines = body_lines(text)
    starts, ends = [start for start, _ in lines], [end for _, end in lines]
    return [
        [
            sentence
            for block in blocks(text, lines[bisect(ends, start) : bisect(starts, end)], capitals)
            for sentence in _split(text, block)
        ]
        for start, end in stretches
    ]


def _laid_out(
    document: Document, paragraphs: tuple[Paragraph, ...], stretch: Span
) -> Iterator[Sentence]:
    """The reader has already found the paragraphs and removed the furniture."""
    first = bisect(paragraphs, stretch[0], key=lambda paragraph: paragraph.end)
    last = bisect(paragraphs, stretch[1], key=lambda paragraph: paragraph.start)
    for paragraph in paragraphs[first:last]:
        span = (paragraph.start, paragraph.end)
        is_text = paragraph.kind in (Kind.SENTENCE, Kind.BULLET)
        block = Block([span], is_bullet=paragraph.kind is Kind.BULLET, is_row=not is_text)
        for unit in _split(document.text, block):
            if paragraph.kind in (Kind.HEADING, Kind.FIGURE):
                unit = Sentence(unit.spans, unit.words, paragraph.kind)
            yield unit


def joined_sentence(document: Document, parts: list[Sentence], kind: Kind) -> Sentence:
    spans = _join_spans(document.text, [span for part in parts for span in part.spans])
    return Sentence(spans, sum(part.words for part in parts), kind)


def split_sentence(document: Document, sentence: Sentence, words: int) -> list[Sentence]:
    """Its first few words, and the rest."""
    text = document.text
    spans = [word.span() for span in sentence.spans for word in TOKEN.finditer(text, *span)]
    parts = spans[:words], spans[words:]
    return [Sentence(_join_spans(text, part), len(part), sentence.kind) for part in parts]


def _split(text: str, block: Block) -> Iterator[Sentence]:
    for number, spans in enumerate([block.lines] if block.is_row else _cut_at_stops(text, block)):
        content = " ".join([text[start:end] for start, end in spans])
        words = len(content.split())
        if block.is_row:
            kind = Kind.ROW
        elif block.is_bullet and number == 0:
            kind = Kind.BULLET
        else:
            kind = _kind(content, words)
        if words <= MAX_SENTENCE_WORDS:
            yield Sentence(_join_spans(text, spans), words, kind)
            continue
        tokens = [token.span() for span in spans for token in TOKEN.finditer(text, *span)]
        for first in range(0, words, MAX_SENTENCE_WORDS):
            part = tokens[first : first + MAX_SENTENCE_WORDS]
            yield Sentence(_join_spans(text, part), len(part), kind)


def _cut_at_stops(text: str, block: Block) -> Iterator[list[Span]]:
    pending: list[Span] = []
    for index, (start, end) in enumerate(block.lines):
        for stop in _STOP.finditer(text, start, end):
            if stop.end() < end:
                after = _NEXT_WORD.match(text, stop.end(), end)
            elif index + 1 < len(block.lines):
                after = _NEXT_WORD.match(text, *block.lines[index + 1])
            else:
                break
            before = text[max(start, stop.start() - 20) : stop.start()].rsplit(None, 1)
            is_list_number = not pending and stop.start() - start <= 2 and block.is_bullet
            if after and before and not is_list_number and _ends_sentence(before[-1], after[1]):
                yield [*pending, (start, stop.end())]
                pending = []
                rest = TOKEN.search(text, stop.end(), end)
                start = rest.start() if rest else end
        if start < end:
            pending.append((start, end))
    if pending:
        yield pending


def _ends_sentence(before: str, after: str) -> bool:
    word = before.lstrip("(‘“\"'").lower()
    if after[0].islower() or word in TITLES:
        return False
    if _WHOLE_PART.fullmatch(word) and _DECIMAL_PART.fullmatch(after):
        return False
    is_initial = len(word) == 1 and word.isalpha()
    if is_initial or word in ABBREVIATIONS or _DOTTED.fullmatch(word):
        return after.rstrip(",") in OPENING_WORDS
    return True


def _kind(content: str, words: int) -> Kind:
    if not any(map(str.isalpha, content)):
        return Kind.ROW
    if content.rstrip(_CLOSING_MARKS).endswith(_FINISHING_MARKS) and not (
        content[-1] == ":" and words <= 4
    ):
        return Kind.FRAGMENT if content[0].islower() and content[:2].islower() else Kind.SENTENCE
    if content[0].isupper() and words <= _MAX_HEADING_WORDS:
        has_figure = AMOUNT.search(content)
        if not has_figure and (words <= 7 or is_title_case(content)):
            return Kind.HEADING
    return Kind.FRAGMENT


def _join_spans(text: str, spans: list[Span]) -> tuple[Span, ...]:
    """Merge spans that only whitespace separates."""
    joined = [spans[0]]
    for start, end in spans[1:]:
        if text[joined[-1][1] : start].isspace():
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return tuple(joined)
