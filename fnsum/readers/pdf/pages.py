"""Going through a PDF's pages: the plain text of each, and the lines of those that need them."""

from collections.abc import Callable, Container, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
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
    if new_survey is None:
        read_whole = partial(_read, pdf, limits=limits, wants=_always)
        return list(chain.from_iterable(_shared_out(read_whole, len(pdf))))
    survey = new_survey()

    def read_share(numbers: range) -> list[Page]:
        own = _read(pdf, numbers, limits, survey.add)
        return with_lines(pdf, own, limits, survey.skimmed(), numbers.start)

    first, *others = _shared_out(read_share, len(pdf))
    for page in chain.from_iterable(others):
        survey.add(page.plain)
    skimmed = survey.skimmed()
    pages = with_lines(pdf, list(chain(first, *others)), limits, skimmed)
    return [
        Page(page.plain) if number in skimmed and not may_need_ocr(page.plain) else page
        for number, page in enumerate(pages)
    ]


def with_lines(
    pdf: pypdfium2.PdfDocument,
    pages: list[Page],
    limits: Limits,
    but: Container[int] = (),
    first: int = 0,
) -> list[Page]:
    """Each page that lacks its lines is read again. `first` is the first one's number."""
    return [
        page if page.placed or place in but else _read(pdf, [first + place], limits, _always)[0]
        for place, page in enumerate(pages)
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
