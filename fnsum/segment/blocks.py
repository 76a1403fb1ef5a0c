"""Undo hard wrapping: group lines into paragraphs, bullets, headings and number rows.

Blank lines and trailing spaces are ignored, since editors add and remove them.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from fnsum.dates import MONTH_NAMES
from fnsum.document import Span
from fnsum.segment.words import LINKING_WORDS, OPENING_WORDS, SENTENCE_END

BULLET = re.compile(
    r"[•·»›´\u2023\u2043\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\ue000-\uf8ff]"
    r"|[\ufffd>*+–—−\-]+\s*(?=[A-Z][a-zA-Z]|[a-z]{2}.*;$)|[–—\-]\s+(?=[£$€]\d)"
    r"|[\ufffd>](?:\s|$)"
    r"|(?:[elnoquw]|n n|xx)\s+(?=[A-Z£$€])"  # letters that were bullets in a symbol font
    r"|\(?(?:[a-h]|[ivx]{1,4})\)\s|(?:\d{1,2}[.)]|\(\d\))\s+(?=[A-Z£$€])"
)
_NUMBER = re.compile(
    r"[(+\-–−]*(?:US|A|C)?[£$€¥]?\(?[’']?\d[\d,.:/]*\)?(?:%|p|c|x|m|bn|k|M)?\)?\*{0,2}"
    r"|[\-–—%]|n/a|[£$€][’']?(?:m|bn|000)"
)
_WORD = re.compile(r"[^\W\d_]{3,}")
_STOP_INSIDE = re.compile(r"[a-z)%\d][.!?][’”)]?\s")
_COMPARATIVE = re.compile(r"\((?:FY ?)?\d{2,4}(?:/\d+)?\s*[:\-–]")  # "(2024: £1.2m)"
# Most lines are plainly the middle of a paragraph, and need none of the tests below.
_PLAIN_WRAP = re.compile(
    r"[a-z]{2}(?:[a-z](?!.?\))|(?<!xx) [a-z]{3})(?!.*\.{4}).*(?:[d-jlorstwy]|\D[.,;])$"
)
_UNWRAPPED_LENGTH = 200  # no column is this wide, so such a line ended where its paragraph did


@dataclass(slots=True)
class Block:
    lines: list[Span]
    is_bullet: bool = False
    is_row: bool = False


class Capitals:
    """Whether a capitalised word is a name, or an ordinary word that starts something new."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self._text.split())

    def is_name(self, word: str) -> bool:
        return self._counts[word] > self._counts[word.lower()] or not word.isalpha()

    def is_word(self, lower_case: str) -> bool:
        return lower_case in self._counts


def blocks(text: str, spans: list[Span], capitals: Capitals) -> list[Block]:
    lines = [text[start:end] for start, end in spans]
    found: list[Block] = []
    for index, line in enumerate(lines):
        block = found[-1] if found and not found[-1].is_row else None
        if block and _PLAIN_WRAP.match(line):
            block.lines.append(spans[index])
            continue
        previous = lines[index - 1] if block else ""
        following = lines[index + 1] if index + 1 < len(lines) else ""
        if BULLET.match(line) and not _is_stray_dash(previous, line, block):
            found.append(Block([spans[index]], is_bullet=True))
        elif block and block.is_bullet and len(previous) == 1 and _WORD.search(line):
            block.lines.append(spans[index])  # the bullet's mark had a line of its own
        elif _is_row(line, previous, following):
            found.append(Block([spans[index]], is_row=True))
        elif block and _wraps(block, previous, line, following, capitals):
            block.lines.append(spans[index])
        else:
            found.append(Block([spans[index]]))
    return found


def _is_stray_dash(previous: str, line: str, block: Block | None) -> bool:
    """A dash or list number that wrapping has pushed to the start of a line."""
    if not previous or block is None or block.is_bullet:
        return False
    return line[0] in "–—-0123456789" and _is_unfinished(previous)


def _is_unfinished(line: str) -> bool:
    last = line.rsplit(None, 1)[-1]
    if last in LINKING_WORDS or (last in OPENING_WORDS and len(last) > 1):
        return True
    return line[-1] in ",(/" or _is_hyphenated(line) or _has_open_bracket(line)


def _has_open_bracket(line: str) -> bool:
    return line.rfind("(") > line.rfind(")") and line[-1] != "."


def _is_hyphenated(line: str) -> bool:
    return line[-1] in "-\xad" and line[-2:-1].isalpha()


def _is_row(line: str, previous: str, following: str) -> bool:
    words = line.split()
    is_open = bool(previous) and not SENTENCE_END.search(previous)
    if not _WORD.search(line):
        carries_on = line[-1] in ".,;" or _COMPARATIVE.match(line) or _is_unfinished(line)
        carries_on = carries_on or words[0] in LINKING_WORDS
        return not (is_open and (carries_on or _is_unfinished(previous)))
    if "...." in line:
        return True
    if not (_NUMBER.fullmatch(words[-1]) or words[0].isdigit()) or line[-1] in ".,;":
        return False
    if len(words) > 2 and _NUMBER.fullmatch(words[-1]) and _NUMBER.fullmatch(words[-2]):
        return not words[-2].endswith((":", ",", ".")) and not _is_prose(words[-5:-2], following)
    if is_open and _is_unfinished(previous):
        return False
    # A contents entry: a short title with a page number at one end.
    first, last = words[0], words[-1]
    if len(words) > 9 or _is_unfinished(line):
        return False
    if first.isdigit() and len(first) <= 3:
        is_title = len(words) > 1 and words[1][0].isupper() and not _DATE.match(line)
        return is_title and not _STOP_INSIDE.search(line)
    is_page = last.isdigit() and len(last) <= 3 and line[0].isupper()
    return is_page and not _is_prose(words[-2:-1], following) and not _MONTH.match(following)


def _is_prose(words_before_number: list[str], following: str) -> bool:
    return following[:1].islower() or words_before_number[-1] in LINKING_WORDS


_MONTH = re.compile(rf"(?:{'|'.join(MONTH_NAMES)})\b")
_DATE = re.compile(r"\d+\s+" + _MONTH.pattern)


def _wraps(block: Block, previous: str, line: str, following: str, capitals: Capitals) -> bool:
    """Whether the line carries on from the one before it."""
    if line[0].islower() or _is_unfinished(previous):
        return True
    first = line.split(None, 1)[0]
    if SENTENCE_END.search(previous):
        # Within a paragraph the sentence splitter decides, as the stop may be an abbreviation's.
        return not block.is_bullet and (not first[0].isupper() or _may_abbreviate(previous))
    if first in OPENING_WORDS or previous[-1] in ";:" or len(previous) > _UNWRAPPED_LENGTH:
        return previous[-1] == ":" and first[0] in "£$€0123456789" and len(block.lines) > 1
    if line[0] in "(&–—-":
        return True
    if previous[-1] in "%)" and line[0].isupper() and not SENTENCE_END.search(line + following):
        return False  # one key figure after another
    width = _width(block, line)
    if len(previous) + len(first) < 0.65 * width:
        return False
    if previous.isupper() or line.isupper():
        return previous.isupper() and line.isupper() and len(previous) > 22
    if len(block.lines) == 1 and not block.is_bullet and is_title_case(previous):
        return False
    goes_on = line[-1] in ".;" or following[:1].islower() or _is_unfinished(line)
    if not (goes_on or _STOP_INSIDE.search(line) or len(line) > max(25, 0.8 * width)):
        return False
    last = previous.rsplit(None, 1)[-1]
    if len(block.lines) == 1 and len(previous) < 22 and not block.is_bullet:
        return False
    in_a_name = last[0].isupper() or last.isdigit() or line[len(first) + 1 :][:1].isupper()
    is_glued_heading = _STOP_INSIDE.search(previous[-len(last) - 4 :]) is not None
    return capitals.is_name(first) or (in_a_name and not is_glued_heading)


def _may_abbreviate(line: str) -> bool:
    return len(line.rsplit(None, 1)[-1]) <= 7


def _width(block: Block, line: str) -> int:
    """The width of the column, judged from the lines around a break."""
    return max(len(line), *(end - start for start, end in block.lines[-3:]))


def is_title_case(line: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in line.split())


_SMALL_WORDS = frozenset("a an and at for from in of on plc the to with".split())
