"""PDF, read by position and font, since drawing order is not reading order."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

import pypdfium2
from pypdfium2 import raw

from fnsum.document import Document
from fnsum.errors import ReportError, Status
from fnsum.readers.assembly import assemble
from fnsum.readers.limits import check_limit
from fnsum.readers.pdf.furniture import without_furniture
from fnsum.readers.pdf.hyphens import Hyphens
from fnsum.readers.pdf.lines import Line, page_lines
from fnsum.readers.pdf.order import reading_order
from fnsum.readers.pdf.paragraphs import to_blocks, to_boxes
from fnsum.readers.quality import language_of, unreadable
from fnsum.settings import Limits

_MIN_PAGE_CHARACTERS = 150  # a scan may still carry a stamp or a page number as text
_MIN_PAGES_WITH_TEXT = 0.25


def read(data: bytes, limits: Limits) -> Document:
    pages, images = _pages(data, limits)
    texts = [" ".join(line.text for line in lines) for lines in pages]
    with_text = sum(len(text) >= _MIN_PAGE_CHARACTERS for text in texts)
    if images and with_text < _MIN_PAGES_WITH_TEXT * len(pages):
        raise ReportError(
            Status.NEEDS_OCR,
            "The pages are pictures with no text in them. Run OCR (ocrmypdf) and try that.",
        )
    languages = [language_of(text[:1500]) for text in texts]
    seen = Counter(filter(None, languages))
    if seen["English"] < seen.total() / 2:
        del seen["English"]
        raise unreadable(seen)

    hyphens = Hyphens(texts)
    boxes = without_furniture([to_boxes(lines) for lines in pages])
    blocks = [
        block
        for number, page in enumerate(boxes)
        for block in to_blocks(reading_order(page), number, hyphens)
    ]
    notes = []
    if len(images) > len(pages) / 5:
        notes.append(
            f"{len(images)} of {len(pages)} pages, from page {images[0]}, are pictures with no "
            "text and were not read. Run OCR (ocrmypdf --skip-text) to include them."
        )
    return replace(assemble(blocks, len(pages)), notes=tuple(notes))


def _pages(data: bytes, limits: Limits) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that are drawn on but have no text."""
    try:
        pdf = pypdfium2.PdfDocument(data)
        with closing(pdf):
            check_limit(len(pdf), limits, "pages")
            pages, images, characters = [], [], 0
            for number in range(len(pdf)):
                with closing(pdf[number]) as page:
                    pages.append(page_lines(page))
                    own = sum(len(line.text) for line in pages[-1])
                    if own < _MIN_PAGE_CHARACTERS and _is_a_picture(page, own):
                        images.append(number + 1)
                characters += own
                check_limit(characters, limits, "characters")
            return pages, images
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ReportError(
                Status.PASSWORD_REQUIRED,
                "The PDF is locked. Open it with its password and save a copy without one.",
            ) from error
        raise ReportError(
            Status.ERROR, "The PDF is damaged or incomplete. Fetch it again."
        ) from error


def _is_a_picture(page: pypdfium2.PdfPage, characters: int) -> bool:
    """A scan, or text that was turned into outlines."""
    if not characters:
        return raw.FPDFPage_CountObjects(page) > 0
    return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
