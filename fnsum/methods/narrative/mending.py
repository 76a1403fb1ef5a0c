"""Undoing two faults of extraction: things run together, and lines that were wrongly parted."""

import re
from dataclasses import replace
from itertools import pairwise

from fnsum.dates import MONTHS
from fnsum.document import Document, Kind, Sentence
from fnsum.methods.narrative.figures import names_a_measure, states_a_figure
from fnsum.segment import joined_sentence, split_sentence
from fnsum.segment.words import ABBREVIATIONS, LINKING_WORDS, OPENING_WORDS, SENTENCE_END, TITLES

_STARTERS = OPENING_WORDS - {"A", "Given", "Under", "Further", "Over", "Last", "All"} | {"Finally,"}
_COMMON_NOUNS = {"Group", "Group’s", "Board", "Company", "Company’s", "Directors"}
_FOOTNOTE_MARK = re.compile(r"[*†‡#]{1,3}|\(?\d(?:, ?\d)*\)?|st|nd|rd|th|TM|®")
_RUN_IN_HEADING = re.compile(
    r"(?:Outlook|Prospects|Introduction|Summary|(?:Current trading|Summary) and [Oo]utlook"
    r"|At a [Gg]lance)(?=\s+(?:[A-Z]|20\d\d ))"
    r"|(?!The |Our |We |In |This )[A-Z][A-Za-z ]{3,40} (?:outlook|strategy|overview|review|results)"
    r"(?= *\n(?:[A-Z][a-z]|20\d\d [a-z]))"
    r"|(?:[A-Z][a-z]+ (?:and )?){1,3}(?:Results|Outlook|Conditions|Performance|Highlights)"
    r"(?= *\n[A-Z])|Dear \w+(?: \w+)?,?(?= *\n)"
)
_STOP_THEN_A_TAIL = re.compile(r"\.(?<=[a-z]{2}\.)(?= *\n[a-z]{2,} [a-z])")
_NEXT_FIGURE = re.compile(
    r"[a-z\d)%] *\n(?=(?:Revenue|Turnover|Earnings|Cash|Pre-tax|Net|Operating|Adjusted) [a-z])"
)
_FIGURE_THEN_MORE = re.compile(
    r"[£$€\d](?<=(?:to|of|at|by) .)[\d.,]*(?:p|m|%| million)(?= *\n *[A-Z][a-z])"
)
_MOVES = {"increased", "decreased", "reduced", "grew", "rose", "fell", "up", "down"}
_AMOUNT_OR_COMPARISON = re.compile(
    rf"(?:(?i:{'|'.join(sorted(_MOVES))}) (?:by |to )?)?[£$€]?\d[\d.,]* ?(?:%|m|p|bn)"
    r"|\((?:19|20)\d\d ?[:–-]"
)
_GOES_ON = re.compile(r"[a-z(),]|[£$€]?\d.*(?:\(|[a-z]{2} [a-z]{2})")


def mended(document: Document, units: list[Sentence]) -> list[Sentence]:
    joined: list[Sentence] = []
    after_mark = False
    for unit, following in pairwise([*units, units[-1]]):
        text = document.text_of(unit)
        is_open = bool(joined) and joined[-1].kind is not Kind.ROW
        is_open = is_open and document.text[joined[-1].end - 1] not in ".!?;:"
        if is_open and not after_mark and _FOOTNOTE_MARK.fullmatch(text):
            after_mark = True
            continue
        in_a_list = is_open and joined[-1].kind is following.kind is Kind.BULLET
        is_its_figure = (
            is_open and unit.kind is not Kind.SENTENCE and _completes(document, joined[-1], text)
        )
        goes_on = (
            is_its_figure
            or (after_mark and _GOES_ON.match(text))
            or (in_a_list and unit.kind is not Kind.ROW and _ends_in_a_name(document, joined[-1]))
        )
        if goes_on and unit.kind is not Kind.BULLET:
            kind = Kind.SENTENCE if SENTENCE_END.search(text) else Kind.FRAGMENT
            kind = Kind.BULLET if joined[-1].kind is Kind.BULLET else kind
            joined[-1] = joined_sentence(document, [joined[-1], unit], kind)
        else:
            if after_mark and joined[-1].kind is Kind.BULLET and unit.kind is not Kind.BULLET:
                joined[-1] = replace(joined[-1], kind=Kind.ROW)  # its end is lost
            joined += _at_false_start(document, unit, text.split())
        after_mark = False
    return joined


def _completes(document: Document, unit: Sentence, text: str) -> bool:
    """A headline such as "Turnover increased", whose amount and comparison have their own lines."""
    if not _AMOUNT_OR_COMPARISON.match(text):
        return False
    before = document.text_of(unit)
    if text[0] == "(":
        return states_a_figure(before) and "(" not in before
    if text[0].isalpha():
        return unit.kind is Kind.HEADING and names_a_measure(before)
    return before.rpartition(" ")[2].lower() in _MOVES


def _ends_in_a_name(document: Document, unit: Sentence) -> bool:
    return document.text[unit.end - 30 : unit.end].rpartition(" ")[2].istitle()


def _at_false_start(document: Document, unit: Sentence, words: list[str]) -> list[Sentence]:
    """Where a caption or heading was run into a sentence, cut where the sentence starts."""
    if unit.kind in (Kind.ROW, Kind.HEADING):
        return [unit]
    source = document.text[slice(*unit.spans[0])]
    is_bullet = unit.kind is Kind.BULLET
    cut, kind = 0, Kind.ROW
    if heading := _RUN_IN_HEADING.match(source):
        cut, kind = len(heading[0].split()), Kind.HEADING
    elif count := _before_a_tail(source):
        whole, tail = split_sentence(document, unit, count)
        return [whole, replace(tail, kind=Kind.ROW)]
    elif figure := _FIGURE_THEN_MORE.search(source) or _before_next_figure(source):
        cut = len(source[: figure.end()].split())
        kind = Kind.BULLET if is_bullet else Kind.FRAGMENT
    elif not _STARTERS.isdisjoint(words[1 + is_bullet : -2]):
        places = range(len(words) - 3, is_bullet, -1)
        cut = next((n for n in places if words[n] in _STARTERS and _starts_afresh(words, n)), 0)
    if not cut:
        return [unit]
    first, rest = split_sentence(document, unit, cut)
    rest = replace(rest, kind=Kind.SENTENCE if SENTENCE_END.search(words[-1]) else Kind.FRAGMENT)
    return [replace(first, kind=kind), *_at_false_start(document, rest, words[cut:])]


def _before_a_tail(source: str) -> int:
    """The words of a sentence that ends its line, where the next line ends some other one."""
    stop = _STOP_THEN_A_TAIL.search(source)
    words = source[: stop.start()].split() if stop else []
    is_word = (
        bool(words) and words[-1].isalpha() and words[-1] not in {*ABBREVIATIONS, *TITLES, "cent"}
    )
    return len(words) * is_word


def _before_next_figure(source: str) -> re.Match[str] | None:
    """Highlights with no marks and no stops, one after another."""
    found = None if source[-1] == "." else _NEXT_FIGURE.search(source)
    last = source[: found.end()].split()[-1] if found else ""
    return None if last in LINKING_WORDS or last.istitle() else found


def _starts_afresh(words: list[str], place: int) -> bool:
    before, word, after = words[place - 1 : place + 2]
    if place <= 4 and "Dear" in words[:place]:
        return True
    if before[-1] in ",:;–-":
        return False
    if word == "I":
        return after in ("am", "have", "would") and not before.islower()
    is_dated = after[:3].lower() in MONTHS and word in ("In", "On", "During")
    return not after[0].isupper() or after in _COMMON_NOUNS or is_dated or word[-1] == ","
