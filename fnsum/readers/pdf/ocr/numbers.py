"""A second reading of the numbers in prose, where no arithmetic can vouch for them."""

import re
from collections.abc import Callable

import numpy as np

from fnsum.readers.pdf.ocr.words import Sheet, Word, pixels_around

_CERTAIN = 93  # Tesseract's confidence
_WORDS_OF_PROSE = 3
_PADDING = 10  # pixels
_NUMBER = re.compile(r"\d(?:[\d.]*\d)?")


def dispute_numbers(grey: np.ndarray, sheet: Sheet, read: Callable[[np.ndarray], str]) -> None:
    """Marks each that reads differently when it is cut out of its line."""
    for row in (row for rows in sheet.paragraphs for row in rows):
        if sum(word.text.isalpha() for word in row) >= _WORDS_OF_PROSE:
            for word in row:
                if word.confidence < _CERTAIN and _digits(word.text):
                    word.is_disputed = _digits(_again(grey, word, read)) != _digits(word.text)


def _digits(text: str) -> str:
    return "".join(_NUMBER.findall(text))


def _again(grey: np.ndarray, word: Word, read: Callable[[np.ndarray], str]) -> str:
    cut = grey[pixels_around([word])]
    return read(np.pad(cut, _PADDING, constant_values=int(np.median(cut)))) if cut.size else ""
