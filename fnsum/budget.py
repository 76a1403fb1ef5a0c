"""The word limit, applied in one place for every method."""

from collections.abc import Iterable
from dataclasses import replace

from fnsum.document import Document, Kind, Passage, Section, Sentence

# Once a sentence has not fitted, a summary this full is done. Going on would only find scraps.
FULL_ENOUGH = 0.98

_ROLES = {Kind.BULLET: "bullet", Kind.FIGURE: "figure", Kind.HEADING: "heading"}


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
        for start, end in sentence.spans:
            last = runs[-1] if follows_on and runs[-1].section == section else None
            if last and document.text[last.end : start].isspace():
                runs[-1] = replace(last, end=end)
            else:
                runs.append(Passage("", section, None, start, end, role))
            role = "continuation"
        previous = sentence.kind
    return tuple(replace(run, text=document.text[run.start : run.end]) for run in runs)


def _section_at(offset: int, sections: list[Section] | None) -> str | None:
    if sections is None:
        return None
    return next((s.kind for s in sections if s.start <= offset < s.end), "other")
