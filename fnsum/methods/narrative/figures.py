"""Key figures, each kept together with its label or not at all."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from fnsum.document import Document, Kind, Sentence
from fnsum.segment import joined_sentence

_MEASURE = re.compile(
    r"revenue|turnover|sales|pro(?:fi|ﬁ) ?t|loss|earnings|ebit(?:d?a)?\b|eps(?<![a-z]eps)\b|pbt|"
    r"dividend|cash|debt|margin|income|assets|nav\b|per share|return|borrowings|gearing|"
    r"order(?<!border)s?\b|production|premium|expenditure|costs?\b|funds\b|fees\b|volumes?\b|"
    r"customers|growth"
)
_NUMBER = r"\d[\d,]*(?: ?\.\d+)?"
_SCALE = r" ?(?:m|bn|k|million|billion)\b"
_AMOUNT = re.compile(
    rf"[£$€] ?\(?{_NUMBER}|{_NUMBER}(?:\)? ?(?:%|per ?cent|pence|cents|[pc]\b)|{_SCALE})",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"\d")
_COMPARATIVE = re.compile(r"\(?(?:FY ?)?(?:19|20)?\d\d(?:/\d+)?\s*[:\-–] ?.{0,30}\d.{0,25}")
_FROM_COMPARATIVE = re.compile(r"(?:19|20)\d\d(?:/\d+)? ?[:–]")
_CHANGE = re.compile(r"(?:[+\-–−]|up |down ) ?\d[\d.]* ?%", re.IGNORECASE)
_CELL = r"[(+\-–−]*(?:US)?[£$€]?\(?\d[\d,.]*\)?(?:%|p|c|x|m|bn|k|pts?)?\)?\*{0,2}"
_CELLS = re.compile(rf"{_CELL}(?: (?:{_CELL}|[–\-]|n/a)){{1,4}}")
_LABELLED_CELLS = re.compile(rf"([A-Z]\D{{2,90}}\d?) ({_CELLS.pattern})")
_YEAR = re.compile(r"(?<![\d£$€,.])(?:19|20)\d\d(?![\d,.]\d)")
_TABLE_HEAD = re.compile(r"(?:(?:(?:19|20)\d\d|(?:US)?[£$€][’']?(?:m|bn|000)|%|[Cc]hange) ?){2,6}")
_FOOTNOTE_MARK = re.compile(r"[*†‡#\d,() ]{1,5}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_NOT_A_LABEL = re.compile(r"highlight|statement|review|report|page|\bby\b|[£$€]m\b", re.IGNORECASE)
_PER_SHARE = re.compile(r"per (?:\w+ )?share|\beps\b|dividend|\bnav\b", re.IGNORECASE)
_PENCE = re.compile(r"\d ?(?:p|c|pence|cents)\b")
_NOT_A_ROW = re.compile(r"page|^total$|\bby\b", re.IGNORECASE)
_MAX_LABEL_WORDS = 12


def key_figures(document: Document, units: list[Sentence]) -> list[Sentence]:
    """The figures among consecutive units that are not sentences, and their tables' heads."""
    parts = [
        (_role(text, unit), unit, text)
        for unit, text in zip(units, map(document.text_of, units), strict=True)
        if not _FOOTNOTE_MARK.fullmatch(text) or (text.isdigit() and len(text) > 1)
    ]
    groups = [*_rows(parts), *((Kind.FIGURE, pair) for pair in _pairs(parts))]
    found = [joined_sentence(document, group, kind) for kind, group in groups]
    found.sort(key=lambda unit: unit.start)
    return [
        unit
        for unit, following in pairwise(found + found[-1:])
        if Kind.FIGURE in (unit.kind, following.kind)
    ]


Part = tuple[str, Sentence, str]


def _role(text: str, unit: Sentence) -> str:
    if unit.words > 2 * _MAX_LABEL_WORDS:
        return "other"
    if _TABLE_HEAD.fullmatch(text):
        return "head"
    if _COMPARATIVE.fullmatch(text) or _CHANGE.fullmatch(text):
        return "remark"
    if _CELLS.fullmatch(text):
        return "cells" if _is_a_row(text) else "other"
    if row := _LABELLED_CELLS.fullmatch(text):
        return "row" if _is_a_row(row[2]) and not _NOT_A_ROW.search(row[1]) else "other"
    own = text.partition("(")[0]
    amounts = len(_AMOUNT.findall(own))
    if not names_a_measure(own):
        is_alone = len(_WORD.findall(_AMOUNT.sub("", own))) == 0
        return "amount" if is_alone and 1 <= amounts <= 1 + bool(_CHANGE.search(own)) else "other"
    if amounts:
        return "other"
    is_label = text[0].isupper() and unit.words <= _MAX_LABEL_WORDS
    return "label" if is_label and not _NOT_A_LABEL.search(text) else "other"


def _is_a_row(cells: str) -> bool:
    """As against page numbers, or a chart's years."""
    return bool(re.search(r"[.,]\d|[£$€%p]", cells)) and not _YEAR.search(cells)


def _rows(parts: list[Part]) -> Iterator[tuple[Kind, list[Sentence]]]:
    """A table's rows, after the years and the unit that stand over them.

    With no years over it, a row is clear only as this year, last year and the change.
    """
    has_years = False
    roles = [role for role, _, _ in parts] + [""]
    for place, (role, unit, text) in enumerate(parts):
        if role == "head" and roles[place + 1] != "head":
            head = parts[place - (roles[place - 1] == "head") : place + 1]
            years = len(_YEAR.findall(" ".join(text for _, _, text in head)))
            row = next(
                (text for role, _, text in parts[place : place + 9] if role in ("row", "cells")), ""
            )
            has_years = 1 < years <= len(_cells(row))  # with more years, it is a chart's axis
            if has_years:
                yield Kind.ROW, [unit for _, unit, _ in head]
        elif role in ("row", "cells"):
            cells = _cells(text)
            is_plain = len(cells) == 2 or (len(cells) == 3 and "%" in "".join(cells))
            if not (has_years or (is_plain and (role == "cells" or names_a_measure(text)))):
                continue
            if role == "row":
                yield Kind.FIGURE, [unit]
            elif roles[place - 1] == "label" and roles[place + 1] not in ("cells", "amount"):
                yield Kind.FIGURE, [parts[place - 1][1], unit]


def _cells(row: str) -> list[str]:
    return [cell for cell in row.split() if re.fullmatch(_CELL, cell)]


def _pairs(parts: list[Part]) -> Iterator[list[Sentence]]:
    """Labels and amounts that take turns. Either can come first, so they must come out even."""
    for is_pair, found in groupby(parts, lambda part: part[0] in ("label", "amount", "remark")):
        run = list(found)
        roles = [role for role, _, _ in run if role != "remark"]
        if (
            not is_pair
            or not roles
            or roles != roles[:2] * (len(roles) // 2)
            or len(set(roles)) < 2
        ):
            continue
        firsts = [place for place, (role, _, _) in enumerate(run) if role == roles[0]]
        pairs = [run[first:last] for first, last in pairwise([*firsts, len(run)])]
        # One amount before one label may be the ends of two pairs that come the other way round.
        if (len(pairs) > 1 or roles[0] == "label") and all(map(_units_agree, pairs)):
            yield from ([unit for _, unit, _ in pair] for pair in pairs)


def _units_agree(pair: list[Part]) -> bool:
    texts = {role: text for role, _, text in pair}
    if _PER_SHARE.search(texts["label"]):
        return not re.search(_SCALE, texts["amount"])
    return not _PENCE.search(texts["amount"])


def states_a_figure(text: str) -> bool:
    """Whether a line names a measure and gives its amount, not just last year's."""
    if not (digit := _DIGIT.search(text)):
        return False
    comparative = _FROM_COMPARATIVE.search(text, digit.start())
    own = text[: comparative.start()] if comparative else text
    return bool(_AMOUNT.search(own, max(digit.start() - 3, 0)) and names_a_measure(own))


def names_a_measure(text: str) -> bool:
    return _MEASURE.search(text.lower()) is not None
