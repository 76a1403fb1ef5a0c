"""Going through a PDF's pages: the plain text of each, and the lines of those that need them."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, pairwise

import pypdfium2

from fnsum.cores import allowance
from fnsum.errors import ReportError, Status
from fnsum.isolation import CRASHED, may_fork
from fnsum.readers.limits import check_limit
from fnsum.readers.pdf.characters import LINE_END_HYPHEN, Characters
from fnsum.readers.pdf.lines import placed_lines
from fnsum.readers.pdf.unread import may_be_a_picture, may_need_ocr
from fnsum.reading import NewSurvey, PlacedPage
from fnsum.settings import Limits
from fnsum.text import normalise

_PAGES_WORTH_A_PROCESS = 20
_MOST_PROCESSES = 8
_FRONT_IS_SLOWER = 1.25  # so that the first of two shares has 42% of the pages


@dataclass(slots=True)
class Page:
    plain: str  # in drawing order, with any text that is off the page or at an angle
    placed: PlacedPage | None = None
    may_be_a_picture: bool = False

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.placed.lines]) if self.placed else self.plain


def read_pages(
    pdf: pypdfium2.PdfDocument, limits: Limits, new_survey: NewSurvey | None
) -> list[Page]:
    """A fork has a blank copy of the survey, which sees only its own share of the pages.

    So this process's survey is then told the other shares too, and its word stands. The result is
    the same on any number of cores.
    """
    survey = new_survey() if new_survey else None

    def read_share(numbers: range) -> list[Page]:
        return _read(pdf, numbers, limits, survey.add if survey else _always)

    shares = _shared_out(read_share, len(pdf))
    pages = list(chain.from_iterable(shares))
    if survey is None:
        return pages
    for page in pages[len(shares[0]) :]:
        survey.add(page.plain)
    for number, page in enumerate(pages):
        if number in survey.skimmed() and not may_need_ocr(page.plain):
            pages[number] = Page(page.plain)
        elif page.placed is None:
            (pages[number],) = _read(pdf, [number], limits, _always)
    return pages


def place_all(pdf: pypdfium2.PdfDocument, pages: list[Page], limits: Limits) -> list[Page]:
    return [
        page if page.placed else _read(pdf, [number], limits, _always)[0]
        for number, page in enumerate(pages)
    ]


def _shared_out(read: Callable[[range], list[Page]], pages: int) -> list[list[Page]]:
    count = min(allowance().cores, pages // _PAGES_WORTH_A_PROCESS, _MOST_PROCESSES)
    if count < 2 or not may_fork():
        return [read(range(pages))]
    from fnsum.pool import map_in_forks

    bounds = [round(pages * (share / count) ** _FRONT_IS_SLOWER) for share in range(count + 1)]
    try:
        return map_in_forks(read, [range(*pair) for pair in pairwise(bounds)])
    except (EOFError, ConnectionError) as error:
        raise ReportError(Status.ERROR, CRASHED) from error
    except OSError:  # the system allows no more processes
        return [read(range(pages))]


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
