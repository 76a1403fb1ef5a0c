"""The default method: find the narrative sections, and spend the limit on their best parts."""

import re

import numpy as np

from fnsum.document import Document, Kind, Ranking, Section, Sentence, Span
from fnsum.methods.narrative.brief import BRIEF_WORDS, brief_order
from fnsum.methods.narrative.features import CHUNK, WINDOW, features_of
from fnsum.methods.narrative.gains import gains
from fnsum.methods.narrative.network import forward, inputs_of, lexicon_scores
from fnsum.methods.narrative.readable import readable
from fnsum.methods.narrative.sections import named_sections
from fnsum.methods.narrative.selection import Candidate, candidates_of, select
from fnsum.methods.narrative.words import Words, first_words
from fnsum.models import Model
from fnsum.segment import segment, segment_stretches
from fnsum.settings import Settings

# Only the words of most worth are split into sentences: this many more than the limit.
_SPARE_WORDS = 2000
_MARGIN_WORDS = 60
_TITLE_REACH = 500  # characters
_NEARLY = 0.95


class Narrative:
    def __init__(self, model: Model, _settings: Settings) -> None:
        self.weights = model.arrays

    def rank(self, document: Document, limit: int) -> Ranking:
        words = first_words(document.text, WINDOW)
        chances = self.chances(words)
        sections = named_sections(document, words, chances[:-1])
        titles = list(filter(None, (_title(document, section) for section in sections)))
        stretches = _best_stretches(words, chances[-1], limit + _SPARE_WORDS, len(document.text))
        units = [
            unit
            for (start, end), found in zip(
                stretches, segment_stretches(document, stretches), strict=True
            )
            for unit in readable(document, found)
            if start <= unit.start and unit.end <= end
        ]
        candidates = candidates_of(document, units, sections, titles)
        ranked = _best_first(candidates, words, chances, limit)
        chosen = select(ranked, limit)
        if (
            sum(unit.words for unit in chosen) < _NEARLY * limit
            and len(words) > limit + _SPARE_WORDS
        ):
            rest = [
                unit
                for unit in readable(document, segment(document))
                if not any(start < unit.end and unit.start < end for start, end in stretches)
            ]
            ranked += candidates_of(document, rest, sections, titles)
            chosen = select(ranked, limit)
        return Ranking(chosen or [candidate.unit for candidate in ranked], sections)

    def chances(self, words: Words) -> np.ndarray:
        """For each word: its chance of lying in each kind of section, then its worth."""
        features = features_of(words)
        inputs = inputs_of(features, lexicon_scores(features.buckets, self.weights["lexicon"]))
        logits = forward(inputs[None], np.float32(1), self.weights)[-1][0]
        return np.repeat((1 + np.tanh(logits.T / 2)) / 2, CHUNK, axis=1)[:, : len(words)]


def _title(document: Document, section: Section) -> Sentence | None:
    """The section's heading, unless extraction put it after the text that it stands over."""
    if section.heading is None:
        return None
    parts = section.heading.split()
    pattern = r"(?<!\S)" + r"\s+".join(map(re.escape, parts)) + r":?(?=[ \t]*(?:[\n\f]|\Z))"
    match = re.compile(pattern).search(document.text, section.start)
    if not match or match.start() > section.start + _TITLE_REACH:
        return None
    return Sentence((match.span(),), len(parts), Kind.HEADING)


def _best_stretches(words: Words, worth: np.ndarray, count: int, size: int) -> list[Span]:
    """Where the best words lie, with a margin so that their sentences are whole."""
    if len(words) <= count:
        return [(0, size if len(words) < WINDOW else int(words.ends[-1]))]
    best = np.sort(np.argsort(-worth[::CHUNK], kind="stable")[: count // CHUNK]) * CHUNK
    breaks = np.flatnonzero(np.diff(best) > 5 * _MARGIN_WORDS)
    firsts = np.maximum(best[np.r_[0, breaks + 1]] - _MARGIN_WORDS, 0)
    lasts = np.minimum(best[np.r_[breaks, -1]] + _MARGIN_WORDS, len(words) - 1)
    return list(zip(words.starts[firsts].tolist(), words.ends[lasts].tolist(), strict=True))


def _best_first(
    candidates: list[Candidate], words: Words, chances: np.ndarray, limit: int
) -> list[Candidate]:
    if not candidates:
        return []
    firsts = np.searchsorted(words.starts, [candidate.unit.start for candidate in candidates])
    lasts = np.searchsorted(words.starts, [candidate.unit.end for candidate in candidates])
    is_used = chances[:-1].max(axis=0) > 0.05
    is_used[: lasts[-1]] = True
    size = np.flatnonzero(is_used)[-1] + 1
    gain = gains(words.exact[:size], chances[:, :size], firsts, lasts, limit)
    if limit <= BRIEF_WORDS:
        return brief_order(candidates, gain, limit)
    return [candidates[index] for index in np.argsort(-gain, kind="stable")]
