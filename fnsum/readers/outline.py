"""A laid-out report's narrative sections, from its headings and their sizes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fnsum.document import Document, Kind, Section
from fnsum.headings import STATEMENTS, heading_pattern
from fnsum.segment.words import letters_of

_FOR_THE_PERIOD = re.compile(
    r"^\d+(?:\.\d+)*\.? (?=[A-Z])|\s(?:for|of) (?:the )?(?:\w+ ){0,2}end(?:ed|ing) .*"
    r"|\s[–-]?\s?20\d\d$",
    re.IGNORECASE,
)
_COMPANY = re.compile(r"^.{3,50} (?:plc|ltd|limited) ", re.IGNORECASE)
_FIGURES = re.compile(
    r"(?:group )?(?:financial|results|performance) summary|key (?:figures|financials|points)|"
    r"(?:\w+ ){1,3}(?:in|by) (?:brief|numbers)|summary of (?:the year|results)",
    re.IGNORECASE,
)
# Under a name like these, a review is the chief executive's if it bears that title.
_REVIEW = re.compile(
    r"(?:operational|operating|operations|business|strategic) review"
    r"|review of (?:the year|operations)"
    r"|(?:a )?(?:letter|message) to (?:our )?(?:share|stock)(?:holders|owners)"
    r"|(?:dear|to our) (?:fellow )?(?:share|stock)(?:holders|owners)[,:]?",
    re.IGNORECASE,
)
_SIGNED = {
    "ceo": re.compile(r"^.{0,40}(?:Chief Executive|CEO|Managing Director).{0,30}$", re.MULTILINE),
    "chair": re.compile(r"^.{0,40}Chair(?:man|woman)?\b.{0,30}$", re.MULTILINE),
}
_SIGN_OFF = re.compile(
    r"(?:.{0,70}(?:man|Chair|Executive|Officer|Director),? )?\d\d?\w{0,2} \w+ 20\d\d"
)
_MIN_WORDS = {"highlights": 12, "at_a_glance": 12, "chair": 80, "ceo": 80, "manager": 80}
_MAX_WORDS = {"highlights": 700, "at_a_glance": 700, "chair": 3500, "ceo": 6000, "manager": 6000}
_FRONT_WORDS = 30_000


@dataclass(frozen=True)
class _Heading:
    kind: str | None
    text: str
    start: int
    end: int
    size: float


def headed_sections(document: Document) -> list[Section]:
    """Each statement where it first appears, and the highlights at the front."""
    headings = list(_headings(document))
    found: list[Section] = []
    for place, heading in enumerate(headings):
        if heading.kind in (None, "other") or heading.start > 7 * _FRONT_WORDS:
            continue
        inside = found[-1] if found and heading.start < found[-1].end else None
        if inside and (inside.kind in STATEMENTS or heading.kind not in STATEMENTS):
            continue
        end = _end(document, heading, headings[place + 1 :])
        kind = (
            _signer(document.text[heading.end : end]) if heading.kind == "review" else heading.kind
        )
        if kind not in _MIN_WORDS or _is_thin(document.text[heading.end : end], kind):
            continue
        statements = [section for section in found if section.kind in STATEMENTS]
        if any(section.kind == kind for section in statements):
            continue
        if kind not in STATEMENTS and _is_a_parts_own(heading, found, statements):
            continue
        if inside:
            found[-1] = document.section(inside.kind, inside.heading, inside.start, heading.start)
        found.append(document.section(kind, heading.text, heading.start, end))
    return found


def _headings(document: Document) -> Iterator[_Heading]:
    for paragraph in document.paragraphs or ():
        if paragraph.kind is Kind.HEADING:
            text = document.text[paragraph.start : paragraph.end]
            yield _Heading(kind_of(text), text, paragraph.start, paragraph.end, paragraph.size)


def kind_of(heading: str) -> str | None:
    name = _FOR_THE_PERIOD.sub("", _COMPANY.sub("", heading))
    if match := heading_pattern().match(name):
        return match.lastgroup
    if _FIGURES.fullmatch(name):
        return "highlights"
    return "review" if _REVIEW.fullmatch(name) else None


def _end(document: Document, heading: _Heading, later: list[_Heading]) -> int:
    is_statement = heading.kind in (*STATEMENTS, "review")
    limit = min(heading.end + 7 * _MAX_WORDS.get(heading.kind or "", 6000), len(document.text))
    page = document.page_at(heading.start)
    if page and not is_statement and page + 1 < len(document.page_starts):
        limit = min(limit, document.page_starts[page + 1])
    for other in later:
        if other.start >= limit:
            break
        # On its first page, a statement's large type is a standfirst or a pull quote.
        is_early = is_statement and page is not None and document.page_at(other.start) == page
        if _ends(heading, other, is_statement, is_early):
            limit = other.start
    return _sign_off(document, heading, limit) if is_statement else limit


def _ends(heading: _Heading, other: _Heading, is_statement: bool, is_early: bool) -> bool:
    is_larger = other.size > 1.1 * heading.size
    if letters_of(other.text).startswith(letters_of(heading.text)):
        return is_larger  # the first was in the contents
    if other.kind in (*STATEMENTS, "other") and other.kind != heading.kind:
        return not (is_statement and other.size < 0.7 * heading.size)
    if is_early or other.start - heading.end < 3:
        return False
    is_as_large = other.size >= 0.95 * heading.size
    return is_larger or (is_as_large and (heading.size > 1.25 or not is_statement))


def _sign_off(document: Document, heading: _Heading, limit: int) -> int:
    """A statement is dated at its end. Anything after that on its page may still be part of it."""
    for paragraph in document.paragraphs or ():
        is_late = heading.end + 1000 < paragraph.start < limit
        if is_late and _SIGN_OFF.fullmatch(document.text, paragraph.start, paragraph.end):
            return min([limit, *(start for start in document.page_starts if start > paragraph.end)])
    return limit


def _signer(text: str) -> str | None:
    ends = f"{text[:1500]}\n{text[-1500:]}"
    return next((kind for kind, title in _SIGNED.items() if title.search(ends)), None)


def _is_thin(text: str, kind: str) -> bool:
    """A line of the contents, or a divider page."""
    if kind in STATEMENTS:
        return len(text.split()) < _MIN_WORDS[kind] or text.count(".") < 3
    entries = len(re.findall(r"^\d{1,3} \D+$|^\D+ \d{1,3}$", text, re.MULTILINE))
    return len(text.split()) < _MIN_WORDS[kind] or entries > text.count("\n") / 2


def _is_a_parts_own(heading: _Heading, found: list[Section], statements: list[Section]) -> bool:
    """Highlights well after the statements are a division's, a committee's or a project's."""
    if not statements:
        return bool(found) and heading.start - found[-1].end > 20_000
    return heading.start - statements[-1].end > 8000
