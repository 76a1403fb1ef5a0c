"""The word limit, applied in one place for every method."""

from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from fnsum.document import Document, Kind, Passage, Section, Sentence, Span

# Once a sentence has not fitted, a summary this full is done. Going on would only find scraps.
FULL_ENOUGH = 0.98

_ROLES = {Kind.BULLET: "bullet", Kind.FIGURE: "figure", Kind.ROW: "figure", Kind.HEADING: "heading"}


def fill(ranked: Iterable[Sentence], limit: int) -> list[Sentence]:
    """The best whole sentences that fit the limit, in reading order."""
    taken: list[Sentence] = []
    words = 0
    skipped = False
    for sentence in ranked:
        if words + sentence.words <= limit:
            taken.append(sentence)
            words += sentence.words
        else:
            skipped = True
        if skipped and words >= FULL_ENOUGH * limit:
            break
    return sorted(taken, key=lambda sentence: sentence.start)


def passages(
    document: Document, sentences: list[Sentence], sections: list[Section] | None
) -> tuple[Passage, ...]:
    """Join neighbouring sentences into runs. Headings and bullets stand alone."""
    runs: list[Passage] = []
    previous = None
    for sentence in sentences:
        section = _section_at(sentence.start, sections)
        role = _ROLES.get(sentence.kind, "text")
        follows_on = sentence.kind is Kind.SENTENCE and previous is Kind.SENTENCE
        for start, end in _by_page(document, sentence):
            page = document.page_at(start)
            last = runs[-1] if follows_on and runs[-1].section == section else None
            if last and last.page == page and _is_one_run(document, last.end, start):
                runs[-1] = replace(last, end=end)
            else:
                runs.append(Passage("", section, page, start, end, role))
            role = "continuation"
        previous = sentence.kind
    return tuple(replace(run, text=document.text[run.start : run.end]) for run in runs)


def _is_one_run(document: Document, end: int, start: int) -> bool:
    """In a PDF or a web page, a line break is the end of a paragraph."""
    between = document.text[end:start]
    return between.isspace() and (document.paragraphs is None or "\n" not in between)


def _by_page(document: Document, sentence: Sentence) -> Iterator[Span]:
    pages = document.page_starts
    for start, end in sentence.spans:
        turns = pages[bisect(pages, start) : bisect_left(pages, end)]
        for first, last in pairwise([start, *turns, end]):
            part = document.text[first:last]
            if part.strip():
                yield last - len(part.lstrip()), first + len(part.rstrip())


def _section_at(offset: int, sections: list[Section] | None) -> str | None:
    if sections is None:
        return None
    return next((s.kind for s in sections if s.start <= offset < s.end), "other")
