"""From the network's chances to named sections."""

import re

import numpy as np

from fnsum.document import Document, Section
from fnsum.headings import STATEMENTS, heading_pattern
from fnsum.methods.headed_sections import find_sections
from fnsum.methods.narrative.gains import TYPICAL_SECTIONS, worth_of
from fnsum.methods.narrative.network import KINDS
from fnsum.methods.narrative.words import Words

_MIN_WORDS = 25
_LIKELY = 0.35
_MARGIN_WORDS = 15
_FADES_OVER_WORDS = 1200
_GUESSED_SHARE = 0.15
_FIRST_PAGE = 5000  # characters. Extraction often puts a heading at the end of its page.

# The network always finds something, so a name needs the report's own word for it.
_NAMED_BY = {
    "chair": re.compile(r"chair", re.IGNORECASE),
    "ceo": re.compile(r"chief\s+exec|\bceo\b|managing\s+dir", re.IGNORECASE),
    "highlights": re.compile(r"\d"),
}
_MAY_BE = {
    "chair": ("chair",),
    "ceo": ("ceo", "manager"),
    "highlights": ("highlights", "at_a_glance"),
    "at_a_glance": ("at_a_glance", "highlights"),
}


def sections_and_chances(
    document: Document, words: Words, guessed: np.ndarray
) -> tuple[list[Section], np.ndarray]:
    """The layout's sections, or the network's. In a report unlike its corpus, such as a very
    short one, the network may find neither statement, and then headings decide."""
    sections = list(document.sections)
    if not sections:
        learned = _named_sections(document, words, guessed[:-1])
        has_statement = any(section.kind in STATEMENTS for section in learned)
        sections = [] if has_statement else find_sections(document)
        if len(sections) <= len(learned):
            return learned, guessed
    return sections, _headed_chances(sections, words, guessed)


def _named_sections(document: Document, words: Words, inside: np.ndarray) -> list[Section]:
    """The likeliest stretch of each kind, in order. `inside` is kinds by words."""
    margins = np.where(inside == inside.max(axis=0), inside - _LIKELY, -_LIKELY)
    stretches = sorted(
        (*_best_stretch(row), kind) for kind, row in zip(KINDS, margins, strict=True)
    )
    sections: list[Section] = []
    for first, last, kind in stretches:
        floor = sections[-1].start + 1 if sections else 0
        if last - first < _MIN_WORDS or (sections and words.ends[last - 1] <= sections[-1].end):
            continue
        start, end = int(words.starts[first]), int(words.ends[last - 1])
        early = max(int(words.starts[max(first - _MARGIN_WORDS, 0)]), floor)
        heading = _heading(document.text, early, min(end, start + _FIRST_PAGE), _MAY_BE[kind])
        if heading and heading.lastgroup:
            start = min(start, heading.start(heading.lastgroup))
            name, title = heading.lastgroup, " ".join(heading[heading.lastgroup].split())
        elif kind in _NAMED_BY and _NAMED_BY[kind].search(document.text, early, end + 200):
            name, title = kind, None
        else:
            continue
        if sections and sections[-1].end > start:
            before = sections.pop()
            sections.append(document.section(before.kind, before.heading, before.start, start))
        sections.append(document.section(name, title, start, end))
    return sections


def _headed_chances(sections: list[Section], words: Words, guessed: np.ndarray) -> np.ndarray:
    """Where the layout shows the sections, the network only says what should come after them."""
    chances = np.zeros_like(guessed)
    for section in sections:
        first, last = np.searchsorted(words.starts, (section.start, section.end))
        row = KINDS.index("ceo" if section.kind == "manager" else section.kind)
        chances[row, first:last] = 1
        earliness = 1 / (1 + np.arange(last - first) / _FADES_OVER_WORDS)
        chances[-1, first:last] = earliness * worth_of(last - first) / TYPICAL_SECTIONS
    chances[-1] += _GUESSED_SHARE * guessed[-1]
    return chances


def _best_stretch(margins: np.ndarray) -> tuple[int, int]:
    """The stretch with the largest sum."""
    totals = np.concatenate([[0], margins.cumsum()])
    last = int((totals - np.minimum.accumulate(totals)).argmax())
    return int(totals[: last + 1].argmin()), last


def _heading(text: str, start: int, end: int, kinds: tuple[str, ...]) -> re.Match[str] | None:
    for match in heading_pattern().finditer(text, start, end):
        is_entry = text[match.end() : match.end() + 9].lstrip()[:1].islower()
        if match.lastgroup in kinds and not is_entry and match.end() < end:
            return match
    return None
