"""Going through a PDF's pages: the plain text of each, and the lines of those that need them."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass

import pypdfium2

from fnsum.readers.limits import check_limit
from fnsum.readers.pdf.characters import LINE_END_HYPHEN, Characters
from fnsum.readers.pdf.lines import placed_lines
from fnsum.readers.pdf.unread import may_be_a_picture, may_need_ocr
from fnsum.reading import NewSurvey, PlacedPage
from fnsum.settings import Limits
from fnsum.text import normalise


@dataclass(slots=True)
class Page:
    plain: str  # in drawing order, with any text that is off the page or at an angle
    placed: PlacedPage | None = None
    may_be_a_picture: bool = False

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.placed.lines]) if self.placed else self.plain


def read_pages(pdf: pypdfium2.PdfDocument, limits: Limits, new: NewSurvey | None) -> list[Page]:
    if new is None:
        return _read(pdf, range(len(pdf)), limits, _always)
    survey = new()
    pages = _read(pdf, range(len(pdf)), limits, survey.add)
    for number, page in enumerate(pages):
        if number in survey.skimmed() and not may_need_ocr(page.plain):
            page.placed = None
        elif page.placed is None:
            (pages[number],) = _read(pdf, [number], limits, _always)
    return pages


def _always(_text: str) -> bool:
    return True


def _read(
    pdf: pypdfium2.PdfDocument, numbers: Iterable[int], limits: Limits, wants: Callable[[str], bool]
) -> list[Page]:
    pages, count = [], 0
    for number in numbers:
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text_page:
            characters = Characters(text_page)
            count += len(characters.text)
            check_limit(count, limits, "characters")
            own = Page(normalise(characters.text.replace(LINE_END_HYPHEN, "-\n")))
            if wants(own.plain) or may_need_ocr(own.plain):
                own.placed = placed_lines(page, characters)
                own.may_be_a_picture = may_be_a_picture(page, own.placed, own.text)
        pages.append(own)
    return pages
