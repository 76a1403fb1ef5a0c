"""Filling the word limit with units under their headings, and with none twice."""

import re
from dataclasses import dataclass

from fnsum.budget import FULL_ENOUGH
from fnsum.document import Document, Kind, Section, Sentence

BRIEF_WORDS = 400

_REACH = 2500  # characters. Beyond them, a heading is more likely to have been missed than not.
_SCRAP_WORDS = 10  # what would fit in less is seldom worth reading
_SCRAP_BULLET_WORDS = 6  # with no figure, so short a bullet means nothing out of its list
_GAP = 600
_TITLE_REACH = 550
_REPEATED_SHARE = 0.75
_FIGURE = re.compile(r"\d+[.,]\d+|\d+%")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    unit: Sentence
    text: str
    section: Section | None
    heading: str  # the nearest one over it, or ""
    above: tuple[Sentence, ...]  # the headings, lead-in and table head that must be shown with it


def candidates_of(
    document: Document, units: list[Sentence], sections: list[Section]
) -> list[Candidate]:
    titles = list(filter(None, (_title(document, section) for section in sections)))
    edges = [edge for section in sections for edge in (section.start, section.end)]
    found = []
    heading = lead_in = table_head = None
    heading_text, reached = "", 0
    for unit in units:
        text = document.text_of(unit)
        if unit.start - reached > _GAP:
            lead_in = table_head = None
        reached = unit.end
        if any(title.start < unit.end and unit.start < title.end for title in titles):
            heading = lead_in = table_head = None
        elif unit.kind is Kind.HEADING:
            is_again = any(text.lower() == document.text_of(title).lower() for title in titles)
            heading, heading_text = None if is_again else unit, text
            lead_in = table_head = None
        elif unit.kind is Kind.ROW:
            table_head = unit
        elif unit.kind is Kind.SENTENCE and text[-1] == ":":
            lead_in, table_head = unit, None
        else:
            section = next((s for s in sections if s.start <= unit.start < s.end), None)
            if heading and (
                unit.start - heading.end > _REACH
                or any(heading.end < edge <= unit.start for edge in edges)
            ):
                heading = None
            lead_in = None if unit.kind is Kind.SENTENCE else lead_in
            table_head = table_head if unit.kind is Kind.FIGURE else None
            is_a_scrap = unit.kind is Kind.BULLET and unit.words <= _SCRAP_BULLET_WORDS
            is_explained = lead_in or (section and section.kind == "highlights")
            if is_a_scrap and not is_explained and not any(map(str.isdigit, text)):
                continue
            title = [t for t in titles if section and section.start <= t.start < unit.start]
            above = (*title[-1:], *filter(None, (heading, lead_in, table_head)))
            found.append(Candidate(unit, text, section, heading_text if heading else "", above))
    return found


def _title(document: Document, section: Section) -> Sentence | None:
    """The section's heading, unless extraction put it after the text that it stands over."""
    if section.heading is None:
        return None
    parts = section.heading.split()
    pattern = r"(?<!\S)" + r"\s+".join(map(re.escape, parts)) + r":?(?=[ \t]*(?:[\n\f]|\Z))"
    match = re.compile(pattern).search(document.text, section.start, section.start + _TITLE_REACH)
    if not match or document.text[match.end() : match.end() + 1].strip():
        return None
    return Sentence((match.span(),), len(parts), Kind.HEADING)


def select(best_first: list[Candidate], limit: int) -> list[Sentence]:
    taken: dict[Sentence, None] = {}
    said: set[tuple[str, ...]] = set()
    given: set[str] = set()
    words = 0
    for candidate in best_first:
        needed = [unit for unit in (*candidate.above, candidate.unit) if unit not in taken]
        cost = sum(unit.words for unit in needed)
        if words + cost > limit:
            if words >= min(FULL_ENOUGH * limit, limit - _SCRAP_WORDS):
                break
            continue
        # A pull quote repeats a sentence of the statement, often with a word or two changed.
        own = _WORD.findall(candidate.text.lower())
        phrases = set(zip(own, own[1:], own[2:], strict=False)) or {tuple(own)}
        # A brief has no room to give the same figures again in other words.
        figures = set(_FIGURE.findall(candidate.text)) if limit <= BRIEF_WORDS else set()
        is_new = len(phrases & said) <= _REPEATED_SHARE * len(phrases)
        if is_new and len(figures & given) <= len(figures) / 2:
            said |= phrases
            given |= figures
            taken |= dict.fromkeys(needed)
            words += cost
    return list(taken)
