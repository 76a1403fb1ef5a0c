"""The items of a US 10-K or 20-F that hold its narrative."""

import re
from dataclasses import replace
from itertools import pairwise

from fnsum.document import Document

_COVER = 12_000  # characters
_COMMISSION = re.compile(r"securities\s+and\s+exchange\s+commission", re.IGNORECASE)
_FORM = re.compile(r"form\s+(10-K|20-F)", re.IGNORECASE)
# The title may be on the next line. A mention in a sentence is followed by more of the sentence.
_ITEM = re.compile(
    r"^[ \t]*(?:PART +I+[ .,:–—-]{1,4})?(?:Items?|ITEMS?)[ \t]+(\d\d?[A-Ka-k]?)"
    r"(?:\.? (?:and|AND|&) \d[A-C]?)?"
    r"(?:[ \t]*[.:–—-]+\s*|\s+)([A-Z\[][^\n]{2,150})$",
    re.MULTILINE,
)
_IN_A_SENTENCE = re.compile(
    r"\b(?:of this|in this|above|below|for (?:a|more|further)|herein)\b|[,”\"]$"
)
_TITLES = {
    "10-K": {"1": ("business", "business"), "7": ("mdna", "management")},
    "20-F": {"4": ("business", "information"), "5": ("mdna", "operating")},
}
_POINTER = re.compile(r"incorporated\s+(?:\w+\s+){0,3}by\s+reference|exhibit\s+13|refer\s+to", re.I)
_MAX_POINTER_WORDS = 200


def with_form_items(document: Document) -> Document:
    text = document.text
    cover = _COVER * (8 if document.page_starts else 1)  # in print, a letter often comes first
    if "ommission" not in text[:cover] and "OMMISSION" not in text[:cover]:
        return document
    commission = _COMMISSION.search(text, 0, cover)
    form = commission and _FORM.search(
        text, max(commission.start() - 500, 0), commission.end() + 500
    )
    if not form:
        return document
    items = [
        item for item in _ITEM.finditer(text, form.end()) if not _IN_A_SENTENCE.search(item[2])
    ]
    spans = [
        (item, following.start() if following else len(text))
        for item, following in pairwise([*_in_order(items), None])
        if item
    ]
    sections, notes = [], list(document.notes)
    for number, (kind, title) in _TITLES[form[1].upper()].items():
        own = [(i, end) for i, end in spans if i[1] == number and title in i[2].lower()]
        if not own:
            notes.append(f"Item {number} was not found, so the summary has nothing from it.")
            continue
        item, end = max(own, key=lambda span: span[1] - span[0].start())  # not its contents entry
        heading = " ".join(item[0].split())
        sections.append(document.section(kind, heading, item.end() - len(item[0].lstrip()), end))
        body = text[item.end() : end]
        if len(body.split()) < _MAX_POINTER_WORDS and _POINTER.search(body):
            notes.append(
                f"Item {number} only points to another document or part, so the summary has "
                "nothing from it. Summarise the annual report exhibit (EX-13) as well."
            )
            sections[-1] = replace(sections[-1], end=item.end())
    if not sections:
        return document
    return replace(document, sections=tuple(sections), notes=tuple(notes))


def _in_order(items: list[re.Match[str]]) -> list[re.Match[str]]:
    """Without the running headers that repeat an item's number."""
    return [
        item
        for before, item in pairwise([None, *items])
        if item and not (before and before[1] == item[1])
    ]
