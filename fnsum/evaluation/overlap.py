"""What both ROUGE scorers are made of: clipped matches and longest common subsequences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Score(NamedTuple):
    recall: float
    precision: float
    f: float

    @classmethod
    def of(cls, recall: float, precision: float) -> "Score":
        total = recall + precision
        return cls(recall, precision, 2 * precision * recall / total if total else 0.0)

    @classmethod
    def of_counts(cls, matches: int, in_reference: int, in_summary: int) -> "Score":
        return cls.of(matches / max(in_reference, 1), matches / max(in_summary, 1))


def clipped(summary: Counter, reference: Counter) -> Score:
    shared = summary.keys() & reference.keys()
    matches = sum(map(min, map(summary.__getitem__, shared), map(reference.__getitem__, shared)))
    return Score.of_counts(matches, reference.total(), summary.total())


class Subsequences:
    """Longest common subsequences with one summary, by the bit-vector method (Hyyrö, 2004).

    A column of the usual table is one integer. Its bit i is set where the subsequence does not
    grow on reaching the summary's token i.
    """

    def __init__(self, summary: Sequence[str]) -> None:
        self.summary = summary
        self.everywhere = (1 << len(summary)) - 1
        self.places: dict[str, int] = {}
        for place, token in enumerate(summary):
            self.places[token] = self.places.get(token, 0) | 1 << place

    def _columns(self, reference: Sequence[str]) -> Iterator[int]:
        column = self.everywhere
        yield column
        for token in reference:
            if matched := column & self.places.get(token, 0):
                column = ((column + matched) | (column - matched)) & self.everywhere
            yield column

    def length(self, reference: Sequence[str]) -> int:
        *_, last = self._columns(reference)
        return len(self.summary) - last.bit_count()

    def tokens(self, reference: Sequence[str]) -> list[str]:
        """One subsequence, last token first. A tie steps back in the summary."""
        columns = list(self._columns(reference))
        found = []
        row, column = len(self.summary), len(reference)
        while row and column:
            if self.summary[row - 1] == reference[column - 1]:
                found.append(reference[column - 1])
                row, column = row - 1, column - 1
            elif columns[column] >> (row - 1) & 1:
                row -= 1
            else:
                column -= 1
        return found
