"""Which pages deserve layout, judged by their plain text.

The notes to the accounts are a third of a report and most of its tables, and no summary draws on
them. So their pages are skimmed, but for those on which a fact may stand.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from fnsum.document import LISTED_KINDS, Kind, Span
from fnsum.english import letters_of_each
from fnsum.facts import AUDITORS_CUES, PAGE_CUES
from fnsum.facts.officers import POST_CUES, may_name_an_officer
from fnsum.outline.names import is_a_letter, kind_of, names_the_notes, names_the_risks
from fnsum.outline.tree import SIGNED
from fnsum.reading import Part, PlainText, Reading, SkimmedPage

# Plain text need not show its pages. Blank lines do not count, so they change nothing.
_PAGE_OF_TEXT = re.compile(r"(?:\s*+\S[^\n]*+){1,50}")
_OF_THE_CASH_FLOW = ("operatingactivities", "nancingactivities", "changesinnetassets")
_IN_THE_NOTES_TITLE = ("notesto", "notesforming", "accountingpolicies")
_TITLE_LETTERS = range(5, 80)
_ROW = re.compile(r"\d[.,]\d")
_SIGNATURE_OR_ITEM = re.compile(r"/[sS]/|I(?<![^\s]I)(?:tem|TEM)\s*\d")
_REACH = 400  # letters from a cue that its sentence may run
_RARE = 3  # pages. A title that comes more often is a running header, or in a bar of links.


class _PlainPage:
    def __init__(self, text: str) -> None:
        lines = text.split("\n")
        keys = letters_of_each(lines)
        self._lines = list(zip(lines, keys, strict=True))
        self.letters = "".join(keys)

    def found(self, cues: tuple[str, ...]) -> list[str]:
        return [cue for cue in cues if cue in self.letters]

    def lines_with(self, cues: tuple[str, ...]) -> Iterator[str]:
        return (line.strip() for cue in self.found(cues) for line, key in self._lines if cue in key)

    def titles(self) -> set[str]:
        """The lines that could be headings."""
        short = {line.strip() for line, key in self._lines if len(key) in _TITLE_LETTERS}
        return set(filter(_may_be_a_title, short))


def _may_be_a_title(line: str) -> bool:
    return not (line[0].islower() or line[-1] in ".;" or _ROW.search(line))


class PageSurvey:
    """The notes start at their title, after the cash flow, and end where a long part starts.

    Any other heading that the outline could name is laid out, for the outline to judge.
    """

    def __init__(self) -> None:
        self._count = 0
        self._skimmed: set[int] = set()
        self._titles: Counter[str] = Counter()
        self._has_seen_the_cash_flow = False
        self._is_in_the_notes = False
        self._runs_over = False  # whether what was wanted on the last page may go on to this one

    def skimmed(self) -> set[int]:
        return self._skimmed

    def add(self, text: str) -> bool:
        number, self._count = self._count, self._count + 1
        page = _PlainPage(text)
        was_in_the_notes = self._is_in_the_notes
        if not (was_in_the_notes or self._opens_the_notes(page)):
            return True
        titles = self._new_titles(page)
        self._is_in_the_notes = not (
            any(map(_opens_a_long_part, titles)) or page.found(AUDITORS_CUES)
        )
        cues = page.found(PAGE_CUES)
        if not self._is_in_the_notes or any(cue in page.letters[:_REACH] for cue in cues):
            self._skimmed.discard(number - 1)
        has_a_heading = not (was_in_the_notes and self._is_in_the_notes) or bool(titles)
        is_wanted = (
            has_a_heading or self._runs_over or bool(cues) or _is_signed_or_an_item(text, page)
        )
        self._runs_over = has_a_heading or any(cue in page.letters[-_REACH:] for cue in cues)
        if not is_wanted:
            self._skimmed.add(number)
        return is_wanted

    def _opens_the_notes(self, page: _PlainPage) -> bool:
        self._has_seen_the_cash_flow |= bool(page.found(_OF_THE_CASH_FLOW))
        titles = filter(_may_be_a_title, page.lines_with(_IN_THE_NOTES_TITLE))
        return self._has_seen_the_cash_flow and any(map(names_the_notes, titles))

    def _new_titles(self, page: _PlainPage) -> list[str]:
        titles = list(filter(_is_of_a_wanted_part, page.titles()))
        keys = letters_of_each(titles)
        self._titles.update(set(keys))
        return [
            title for title, key in zip(titles, keys, strict=True) if self._titles[key] <= _RARE
        ]


def _is_signed_or_an_item(text: str, page: _PlainPage) -> bool:
    lines = page.lines_with(POST_CUES)
    return _SIGNATURE_OR_ITEM.search(text) is not None or any(map(may_name_an_officer, lines))


def _is_of_a_wanted_part(title: str) -> bool:
    kind = kind_of(title)
    if kind is Kind.ACCOUNTS:  # a statement may come after the first notes
        return not names_the_notes(title)
    if kind is Kind.RISKS:  # the notes have their own on managing risk
        return names_the_risks(title)
    return kind in (*LISTED_KINDS, Kind.AUDITOR, Kind.DIRECTORS) or is_a_letter(title)


def _opens_a_long_part(title: str) -> bool:
    return kind_of(title) in (*SIGNED, Kind.MDNA, Kind.RISKS, Kind.AUDITOR)


def skim(reading: Reading) -> Reading:
    if reading.is_pdf:  # it was surveyed as it was read, which spares its lines too
        return reading
    survey = PageSurvey()
    pages = [_pages_of(part) for part in reading.parts]
    for text, _ in (page for own in pages for page in own):
        survey.add(text)
    parts, first = [], 0
    for part, own in zip(reading.parts, pages, strict=True):
        spare = [page for n, page in enumerate(own, first) if n in survey.skimmed()]
        first += len(own)
        if spare and isinstance(part, PlainText):
            part = replace(part, skimmed=tuple(span for _, span in spare))
        elif spare:
            part = SkimmedPage(spare[0][0])
        parts.append(part)
    return replace(reading, parts=parts)


def _pages_of(part: Part) -> list[tuple[str, Span]]:
    if isinstance(part, PlainText):
        pages = _PAGE_OF_TEXT.finditer(part.text, 0, len(part.text.rstrip()))
        return [(page[0], page.span()) for page in pages]
    assert not isinstance(part, SkimmedPage)
    return [("\n".join([line.text for line in part.lines]), (0, 0))]
