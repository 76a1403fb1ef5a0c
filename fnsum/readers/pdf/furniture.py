"""Running headers, footers and page numbers: what comes back in the same place, page after page."""

import re
from collections import defaultdict

from fnsum.readers.outline import kind_of
from fnsum.readers.pdf.paragraphs import Box
from fnsum.segment.words import letters_of

_MARGIN = 0.1
_TOP_OF_PAGE = 0.22
_MIN_PAGES = 3
_MAX_CHARACTERS = 160
_CONTINUED = re.compile(r"[\s(–-]*\b(?:continued|cont[’']?d?\.?)\)?$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(
    r"[\W\s]*(?:page )?(?:\d{1,3}|[ivx]{1,5})(?: of \d+)?[\W\s]*", re.IGNORECASE
)


def without_furniture(pages: list[list[Box]]) -> list[list[Box]]:
    places: dict[tuple[str, int], list[int]] = defaultdict(list)
    for number, boxes in enumerate(pages):
        for key in {key for box in boxes for key in _keys(box)}:
            places[key].append(number)
    return [
        [box for box in boxes if not _is_furniture(box, number, places, len(pages))]
        for number, boxes in enumerate(pages)
    ]


def _keys(box: Box) -> list[tuple[str, int]]:
    """Its letters and its height on the page, in two bins so that a small shift still matches."""
    if len(box.lines) > 4 or len(text := box.text) > _MAX_CHARACTERS:
        return []
    letters, level = letters_of(_CONTINUED.sub("", text)), round(box.top / 4)
    return [(letters, level), (letters, level + 1)] if letters else []


def _is_furniture(
    box: Box, page: int, places: dict[tuple[str, int], list[int]], pages: int
) -> bool:
    if len(box.lines) > 4:
        return False
    text, margin = box.text, min(line.margin for line in box.lines)
    if margin < _MARGIN and _PAGE_NUMBER.fullmatch(text):
        return True
    is_title = len(text) < 13 or (text[0].isupper() and len(text) < 90)
    if margin < _TOP_OF_PAGE and is_title and _CONTINUED.search(text):
        return True
    seen = max((places[key] for key in _keys(box)), key=len, default=[])
    if len(seen) < 2:
        return False
    if margin < _TOP_OF_PAGE and len(seen) < pages / 2 + 2 and kind_of(" ".join(text.split())):
        return page - 1 in seen or page - 2 in seen  # a section's name, after its first page
    return len(seen) >= (_MIN_PAGES if margin < _MARGIN else max(_MIN_PAGES, pages / 3))
