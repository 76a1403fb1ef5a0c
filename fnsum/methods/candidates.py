"""Which of a report's units compete for a place in the summary."""

from fnsum.document import Document, Kind, Sentence

_MIN_WORDS = 3
_MIN_FRAGMENT_WORDS = 8
_NEARLY = 0.95


def is_prose(sentence: Sentence) -> bool:
    if sentence.kind is Kind.FRAGMENT:  # long ones are mostly list items that lost their mark
        return sentence.words >= _MIN_FRAGMENT_WORDS
    return (
        sentence.kind in (Kind.SENTENCE, Kind.BULLET, Kind.FIGURE) and sentence.words >= _MIN_WORDS
    )


def distinct(document: Document, sentences: list[Sentence]) -> list[Sentence]:
    """The first occurrence of each sentence. Extraction often gives a two-page spread twice."""
    first: dict[str, Sentence] = {}
    for sentence in sentences:
        first.setdefault(document.text_of(sentence), sentence)
    return list(first.values())


def prose(document: Document, units: list[Sentence]) -> list[Sentence]:
    """In a 10-K or a 20-F, only the narrative items compete."""
    if document.is_form:
        units = [
            unit
            for unit in units
            if any(section.start <= unit.start < section.end for section in document.sections)
            and "forward-looking" not in document.text[unit.start : unit.end].lower()
        ]
    return distinct(document, [unit for unit in units if is_prose(unit)])


def with_reserve(ranked: list[Sentence], units: list[Sentence], limit: int) -> list[Sentence]:
    """Where the prose cannot fill the limit, headings and labels follow it.

    Number rows come last, and only where they would fill it.
    """
    if not ranked or count_words(ranked) >= limit:
        return ranked
    rows = [unit for unit in units if unit.kind is Kind.ROW]
    labels = [unit for unit in units if not is_prose(unit) and unit.kind is not Kind.ROW]
    padded = list(dict.fromkeys(ranked + labels + rows))
    return padded if nearly_fills(padded, limit) else list(dict.fromkeys(ranked + labels))


def nearly_fills(sentences: list[Sentence], limit: int) -> bool:
    return count_words(sentences) >= _NEARLY * limit


def count_words(sentences: list[Sentence]) -> int:
    return sum(sentence.words for sentence in sentences)
