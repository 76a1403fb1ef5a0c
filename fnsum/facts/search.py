"""Finding a report's sentences by a phrase in them."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, compress
from typing import TypeVar

from fnsum.document import Document, Role
from fnsum.english import letters_of_each
from fnsum.text import cleaned

Item = TypeVar("Item")

_FRONT_BLOCKS = 40
_MOST_TEXTS = 150
_LINES_TO_A_STOP = 2
_STOP = re.compile(r"(?<=[a-z)]\.) (?=[A-Z])")
_LONGEST = 1500  # characters. Only damage makes a sentence longer.


class Search:
    """A cue is lower-case letters with nothing between them, since kerning can split any word."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.sentences = document.sentences
        keys = letters_of_each([unit.text for unit in self.sentences])
        self._letters = "\n".join(keys)
        self._ends = list(accumulate([len(key) + 1 for key in keys]))
        self._found: dict[str, list[int]] = {}

    def places(self, *cues: str) -> list[int]:
        """The numbers of the sentences that hold any of the cues, in order."""
        for cue in cues:
            if cue not in self._found:
                self._found[cue] = list(self._places_of(cue))
        return sorted({place for cue in cues for place in self._found[cue]})

    def text_at(self, place: int, count: int = 1) -> str:
        """Of so many sentences, or of as many of them as there are."""
        units = self.sentences[max(place, 0) : max(place + count, 0)]
        return cleaned(" ".join(unit.text[:_LONGEST] for unit in units))

    def skimmed_near(self, cues: tuple[str, ...], before: int, after: int) -> list[str]:
        """Skimmed text has no sentences, so this gives so many lines around the cues there."""
        places = self._skimmed_places(cues)
        return [self._skimmed_text(place - before, place + after) for place in places]

    def texts_with(self, *cues: str) -> list[str]:
        """Sentences that hold any of the cues, from all over the report, skimmed or not."""
        stretches: list[list[int]] = []
        for place in self._skimmed_places(cues):
            if not stretches or place - _LINES_TO_A_STOP > stretches[-1][1]:
                stretches.append([place - _LINES_TO_A_STOP, 0])
            stretches[-1][1] = place + _LINES_TO_A_STOP
        rough = [text for each in stretches for text in _STOP.split(self._skimmed_text(*each))]
        keys = letters_of_each(rough)
        return [
            *map(self.text_at, spread(self.places(*cues), _MOST_TEXTS)),
            *compress(rough, (any(cue in key for cue in cues) for key in keys)),
        ]

    def has(self, *cues: str) -> bool:
        return any(cue in self._letters or cue in self._skimmed[1] for cue in cues)

    def _skimmed_places(self, cues: tuple[str, ...]) -> list[int]:
        _, letters, ends = self._skimmed
        starts = (found.start() for cue in cues for found in re.finditer(cue, letters))
        return spread(sorted({bisect(ends, start) for start in starts}), _MOST_TEXTS)

    def _skimmed_text(self, first: int, last: int) -> str:
        lines = self._skimmed[0][max(first, 0) : last + 1]
        return cleaned(" ".join(line[:_LONGEST] for line in lines))

    @cached_property
    def _skimmed(self) -> tuple[list[str], str, list[int]]:
        """Its lines, all their letters, and where each line's letters end."""
        text = "\n".join([self.document.text[start:end] for start, end in self.document.skimmed])
        lines = list(filter(str.strip, text.split("\n")))
        keys = letters_of_each(lines)
        return lines, "".join(keys), list(accumulate(map(len, keys)))

    @cached_property
    def front(self) -> list[str]:
        """What the report opens with: its cover, or its title."""
        return [cleaned(block.text[:_LONGEST]) for block in self.document.blocks[:_FRONT_BLOCKS]]

    @cached_property
    def headers(self) -> Counter[str]:
        """Running headers and footers, with how often each comes."""
        furniture = Role.FURNITURE
        return Counter(b.text[:200] for b in self.document.blocks if b.role is furniture)

    def _places_of(self, cue: str) -> Iterator[int]:
        start = self._letters.find(cue)
        while start >= 0:
            yield (place := bisect(self._ends, start))
            start = self._letters.find(cue, self._ends[place])


def spread(places: list[Item], most: int = 50) -> list[Item]:
    """No more than so many, from all over the report."""
    return places[:: len(places) // most + 1]
