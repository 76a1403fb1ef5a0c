"""Finding a report's narrative sections by their headings."""

import re
from dataclasses import dataclass

from fnsum.document import Document, Section
from fnsum.headings import STATEMENTS, heading_pattern

# Where no heading ends a section, it stops at about the length that nine in ten keep within.
_LONGEST_WORDS = {
    "highlights": 400,
    "at_a_glance": 500,
    "chair": 1500,
    "ceo": 3000,
    "manager": 3000,
}
_MIN_WORDS = 25
_CONTENTS_ENTRY = re.compile(
    r"^\s*\d{1,3}\s+[A-Z][^.\n]*$|^\s*\d{1,3}\s*$|[a-z]\s+\d{1,3}\s*$", re.MULTILINE
)

_PAGE_BEFORE = re.compile(r"\n\s*\d{1,3} +$")
_PAGE_AFTER = re.compile(r"\s*\d{1,3} +[A-Z]")


@dataclass(frozen=True)
class Heading:
    kind: str
    text: str
    start: int


def find_sections(document: Document) -> list[Section]:
    """The first highlights, at-a-glance, chair's and chief executive's sections, in order."""
    text = document.text
    headings = [heading for heading in find_headings(text) if not _is_in_contents(text, heading)]
    found: dict[str, Section] = {}
    for place, heading in enumerate(headings):
        if heading.kind == "other" or heading.kind in found or _is_too_late(heading, found):
            continue
        if any(section.start <= heading.start < section.end for section in found.values()):
            continue
        end = _end_of_words(text, heading.start, _LONGEST_WORDS[heading.kind])
        ends = (later.start for later in headings[place + 1 :] if _ends(heading, later, found))
        end = min(end, next(ends, end))
        if len(text[heading.start : end].split()) >= _MIN_WORDS:
            found[heading.kind] = document.section(heading.kind, heading.text, heading.start, end)
    return list(found.values())


def find_headings(text: str) -> list[Heading]:
    return [
        Heading(kind, " ".join(match[kind].split()), match.start(kind))
        for match in heading_pattern().finditer(text)
        if (kind := match.lastgroup)
        and not (match[kind][0].islower() and _is_mid_sentence(text, match))
    ]


def _is_too_late(heading: Heading, found: dict[str, Section]) -> bool:
    """Highlights that follow both statements are a division's or a committee's."""
    return heading.kind in ("highlights", "at_a_glance") and {"chair", "ceo"} <= found.keys()


def _is_mid_sentence(text: str, match: re.Match[str]) -> bool:
    return text[match.end() : match.end() + 40].lstrip()[:1].islower()


def _ends(heading: Heading, later: Heading, found: dict[str, Section]) -> bool:
    """A statement has highlights of its own, and its running header repeats its heading."""
    if heading.kind in STATEMENTS and later.kind in ("highlights", "at_a_glance"):
        return False
    return later.kind != heading.kind and later.kind not in found


def _is_in_contents(text: str, heading: Heading) -> bool:
    """In a list of contents, what follows a heading is more headings and page numbers."""
    following = text[heading.start : heading.start + 600].split("\n", 1)[-1]
    is_numbered = _PAGE_BEFORE.search(text[max(heading.start - 8, 0) : heading.start])
    if is_numbered and _PAGE_AFTER.match(following):
        return True
    lines = [line for line in following.split("\n") if line.strip()][:6]
    if len(heading_pattern().findall("\n".join(lines))) >= 2:
        return True
    is_short = all(len(line.split()) <= 7 for line in lines) and not re.search(
        r"[£$€%]", following[:200]
    )
    return is_short and len(_CONTENTS_ENTRY.findall("\n".join(lines))) >= 2


def _end_of_words(text: str, start: int, words: int) -> int:
    stretch = text[start : start + 30 * words]
    parts = stretch.split(None, words)
    return start + len(stretch) - (len(parts[-1]) if len(parts) > words else 0)
