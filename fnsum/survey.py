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
from fnsum.facts.officers import POST_CUES
from fnsum.outline.names import is_a_letter, kind_of, names_the_notes, names_the_risks
from fnsum.reading import Part, PlainText, Reading, SkimmedPage

# Plain text need not show its pages. Blank lines do not count, so they change nothing.
_PAGE_OF_TEXT = re.compile(r"(?:\s*+\S[^\n]*+){1,50}")
_OF_THE_CASH_FLOW = ("operatingactivities", "nancingactivities", "changesinnetassets")
# Each title that matters has one of these, which spares most lines a closer look.
_IN_THE_NOTES_TITLE = ("notesto", "notesforming", "accountingpolicies")
_IN_A_STATEMENTS = ("statementof", "statementsof", "incomestatement", "lossaccount", "balancesheet")
_IN_A_SECTIONS = (
    *("review", "chair", "chiefexec", "ceo", "highlights", "glance", "discussion", "managers"),
    *("managementreport", "risks", "riskfactors", "lettert", "dear", "auditor"),
)
_LONGEST_TITLE = 80  # letters
_SIGNATURE_OR_ITEM = re.compile(r"/[sS]/|I(?<![^\s]I)(?:tem|TEM)\s*\d")
_POST = re.compile(r"\b(?:chair|chief exec|ceo\b|managing dir)", re.IGNORECASE)
_REACH = 400  # letters from a cue that its sentence may run
_RARE = 3  # pages. A title that comes more often is in a bar of links.


class _Page:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._keys = letters_of_each(self._lines)
        self.letters = "".join(self._keys)

    def found(self, cues: tuple[str, ...]) -> list[str]:
        return [cue for cue in cues if cue in self.letters]

    def titles_with(self, cues: tuple[str, ...]) -> Iterator[str]:
        for cue in self.found(cues):
            for line, key in zip(self._lines, self._keys, strict=True):
                if cue in key and len(key) <= _LONGEST_TITLE:
                    title = line.strip()
                    if not title[0].islower() and title[-1] not in ".;":
                        yield title


class PageSurvey:
    """The notes start at their title, after the statements, and end at a section or an opinion."""

    def __init__(self) -> None:
        self._count = 0
        self._skimmed: set[int] = set()
        self._titles: Counter[str] = Counter()
        self._has_seen_the_cash_flow = False
        self._is_in_the_notes = False
        self._runs_over = False  # whether what the last page had may go on here

    def skimmed(self) -> set[int]:
        return self._skimmed

    def add(self, text: str) -> bool:
        number, self._count = self._count, self._count + 1
        page = _Page(text)
        if not self._is_in_the_notes:
            self._has_seen_the_cash_flow |= bool(page.found(_OF_THE_CASH_FLOW))
            titles = page.titles_with(_IN_THE_NOTES_TITLE)
            opens = self._has_seen_the_cash_flow and any(map(names_the_notes, titles))
            self._is_in_the_notes = opens and not self._ends_the_notes(page)
            self._runs_over = self._is_in_the_notes
            return True
        if self._ends_the_notes(page):
            self._is_in_the_notes = False
            self._skimmed.discard(number - 1)
            return True
        cues = page.found(PAGE_CUES)
        if any(cue in page.letters[:_REACH] for cue in cues):
            self._skimmed.discard(number - 1)
        is_wanted, self._runs_over = self._runs_over, _may_be_a_statement(page)
        is_wanted = is_wanted or self._runs_over or bool(cues or _SIGNATURE_OR_ITEM.search(text))
        is_wanted = is_wanted or any(map(_POST.search, page.titles_with(POST_CUES)))
        self._runs_over |= any(cue in page.letters[-_REACH:] for cue in cues)
        if not is_wanted:
            self._skimmed.add(number)
        return is_wanted

    def _ends_the_notes(self, page: _Page) -> bool:
        titles = set(filter(_names_a_section, page.titles_with(_IN_A_SECTIONS)))
        self._titles.update(titles)
        return any(self._titles[title] <= _RARE for title in titles) or bool(
            page.found(AUDITORS_CUES)
        )


def _may_be_a_statement(page: _Page) -> bool:
    """Some come after the first notes."""
    titles = page.titles_with(_IN_A_STATEMENTS)
    return any(kind_of(title) is Kind.ACCOUNTS and not names_the_notes(title) for title in titles)


def _names_a_section(title: str) -> bool:
    kind = kind_of(title)
    if kind is Kind.RISKS:  # the notes have their own on managing risk
        return names_the_risks(title)
    return kind in LISTED_KINDS or kind is Kind.AUDITOR or is_a_letter(title)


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
        return [(page[0], page.span()) for page in _PAGE_OF_TEXT.finditer(part.text)]
    if isinstance(part, SkimmedPage):
        return []
    return [("\n".join([line.text for line in part.lines]), (0, 0))]
