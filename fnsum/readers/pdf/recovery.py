"""Unread pages are recognised if they can be. If not, the record says why and what to do."""

from dataclasses import dataclass, field

from fnsum.errors import ReportError, Status
from fnsum.ocr_setup import ocr_remedy
from fnsum.readers.pdf.unread import Unread
from fnsum.reading import PlacedPage
from fnsum.settings import Limits

_CAUSES = {
    Status.NEEDS_OCR: "The pages are pictures with no text in them, so they need OCR.",
    Status.GARBLED: "The fonts garble the text, so the pages need OCR.",
}
_UNREAD = "are pictures of text or have garbled fonts, and need OCR to be read."
_FAINT = "are too unclear for OCR, and are mostly left out. Look for a clearer copy."
_A_PARAGRAPH = 300  # characters


@dataclass
class Recovery:
    recognised: list[int] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def recover(data: bytes, pages: list[PlacedPage], unread: Unread, limits: Limits) -> Recovery:
    """Replaces what it can of `pages`."""
    if not unread.pages:
        return Recovery()
    if obstacle := _obstacle(unread, limits):
        if unread.status:
            raise ReportError(obstacle.status, f"{_CAUSES[unread.status]} {obstacle.detail}")
        return Recovery(
            [], unread.pages, _note(unread.pages, pages, f"{_UNREAD} {obstacle.detail}")
        )
    from fnsum.readers.pdf.ocr import recognise_pages
    from fnsum.readers.pdf.ocr.merging import merged

    recognised, too_large = [], []
    for number, page in recognise_pages(data, unread.pages, limits).items():
        if page is None:
            too_large.append(number)
        elif page.lines:
            recognised.append(number)
            pages[number] = merged(pages[number], page, number in unread.garbled)
    for number in set(unread.garbled).difference(recognised, too_large):
        pages[number].lines = []  # they show nothing on the page
    remedy = "Their pictures are too large to unpack. Scan them again at 300 dpi."
    if unread.status and not recognised:
        if too_large:
            raise ReportError(Status.TOO_LARGE, f"{_CAUSES[unread.status]} {remedy}")
        raise ReportError(
            Status.NO_NARRATIVE, "OCR found no print on the pages. Check that it is the right file."
        )
    faint = [number for number in recognised if _is_mostly_doubtful(pages[number])]
    notes = _note(too_large, pages, f"{_UNREAD} {remedy}") + _note(faint, pages, _FAINT)
    return Recovery(recognised, too_large, notes)


def _is_mostly_doubtful(page: PlacedPage) -> bool:
    doubtful = sum(len(line.text) for line in page.lines if line.is_doubtful)
    return doubtful > max(_A_PARAGRAPH, sum(len(line.text) for line in page.lines) / 2)


def _obstacle(unread: Unread, limits: Limits) -> ReportError | None:
    status = unread.status or Status.NEEDS_OCR
    if not limits.ocr_pages:
        return ReportError(status, "It is turned off by ocr_pages = 0 under [limits].")
    if remedy := ocr_remedy():
        return ReportError(status, remedy)
    if len(unread.pages) > limits.ocr_pages:
        return ReportError(
            Status.TOO_LARGE,
            f"{len(unread.pages):,} pages are over its limit of {limits.ocr_pages:,}. "
            "Split the report, or raise ocr_pages under [limits] in a --config file.",
        )
    return None


def _note(numbers: list[int], pages: list[PlacedPage], text: str) -> list[str]:
    if not numbers:
        return []
    return [f"{len(numbers)} of {len(pages)} pages, from page {numbers[0] + 1}, {text}"]
