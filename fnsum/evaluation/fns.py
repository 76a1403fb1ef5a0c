"""The FNS shared task's scorer, ROUGE 2.0 (Ganesan, 2018), with its quirks kept on purpose.

docs/evaluation.md lists them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from statistics import fmean

from fnsum.evaluation.overlap import Score, Subsequences, clipped

Line = list[str]

_LINE_END = re.compile(r"\r\n?|\n")
_DIGITS = re.compile(r"[0-9]+")
_PUNCTUATION = str.maketrans(dict.fromkeys("!.\"';:,", " "))
_JAVA_SPACE = re.compile(r"[ \t\x0b\f]+")
_JAVA_TRIMS = "".join(map(chr, range(33)))
_SKIP = 4


class Fns:
    name = "fns"
    metrics: tuple[str, ...] = ("1", "2", "L", "SU4")

    def __init__(self, stop_words: Iterable[str] | None = None) -> None:
        self.removes_stop_words = stop_words is not None
        self.stop_words = frozenset(_as_latin_1(word).lower() for word in stop_words or ())

    def score(self, summary: str, references: list[str]) -> dict[str, Score]:
        """Recall and precision averaged over the references, and F of those averages."""
        own = self._lines(summary)
        own_grams = _grams(own)
        scores = defaultdict(list)
        for other in map(self._lines, references):
            for metric, grams in _grams(other).items():
                scores[metric].append(clipped(own_grams[metric], grams))
            scores["L"].append(_subsequence_score(own, other))
        return {
            metric: Score.of(
                fmean(score.recall for score in scores[metric]),
                fmean(score.precision for score in scores[metric]),
            )
            for metric in self.metrics
        }

    def _lines(self, text: str) -> list[Line]:
        cleaned = _DIGITS.sub(" @ ", _as_latin_1(text)).lower().translate(_PUNCTUATION)
        lines = _LINE_END.split(cleaned)
        if not lines[-1]:
            lines.pop()
        tokens = map(_java_split, lines)
        return list(map(self._without_stop_words, tokens) if self.removes_stop_words else tokens)

    def _without_stop_words(self, line: Line) -> Line:
        kept = [token for token in line if token.partition("_")[0] not in self.stop_words]
        return _java_split(" ".join(kept).strip(_JAVA_TRIMS))


def _as_latin_1(text: str) -> str:
    return text.encode(errors="replace").decode("latin-1")


def _java_split(line: str) -> Line:
    tokens = _JAVA_SPACE.split(line)
    while line and tokens and not tokens[-1]:
        tokens.pop()
    return tokens


def _grams(lines: list[Line]) -> dict[str, Counter]:
    unigrams = list(chain.from_iterable(lines))
    skips = (zip(line, line[gap:], strict=False) for line in lines for gap in range(1, _SKIP + 1))
    return {
        "1": Counter(unigrams),
        "2": Counter(chain.from_iterable(map(pairwise, lines))),
        "SU4": Counter(chain(unigrams, *skips)),
    }


def _subsequence_score(summary: list[Line], reference: list[Line]) -> Score:
    """The distinct words in the longest common subsequences of all pairs of lines.

    Only the set matters, so a pair is aligned only while it shares a word not yet in it.
    """
    own, other = _lines_by_token(summary), _lines_by_token(reference)
    aligners = [Subsequences(line) for line in summary]
    found = {""}
    aligned = set()
    for token in own.keys() & other.keys():
        pairs = ((mine, theirs) for mine in own[token] for theirs in other[token])
        while token not in found and (pair := next(pairs, None)):
            if pair not in aligned:
                aligned.add(pair)
                found.update(aligners[pair[0]].tokens(reference[pair[1]]))
    return Score.of_counts(len(found) - 1, len(other), len(own))


def _lines_by_token(lines: list[Line]) -> dict[str, list[int]]:
    index = defaultdict(list)
    for number, line in enumerate(lines):
        for token in set(line):
            index[token].append(number)
    return index
