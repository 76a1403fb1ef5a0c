"""The default method: find the narrative sections, and spend the limit on their best parts."""

import numpy as np

from fnsum.document import Document, Ranking, Section, Sentence, Span
from fnsum.methods.candidates import nearly_fills
from fnsum.methods.narrative.essentials import with_essentials_first
from fnsum.methods.narrative.features import CHUNK, WINDOW, features_of
from fnsum.methods.narrative.forms import form_candidates
from fnsum.methods.narrative.gains import gains
from fnsum.methods.narrative.network import forward, inputs_of, lexicon_scores
from fnsum.methods.narrative.readable import readable
from fnsum.methods.narrative.sections import sections_and_chances
from fnsum.methods.narrative.selection import BRIEF_WORDS, Candidate, candidates_of, select
from fnsum.methods.narrative.words import Words, first_words
from fnsum.models import Model
from fnsum.segment import segment, segment_stretches
from fnsum.segment.blocks import Capitals
from fnsum.settings import Settings

# Only the words of most worth are split into sentences: this many for each word of the limit.
_POOL_PER_WORD = 1.45
_LEAST_POOL = 1450
_BRIEF_POOL = 3000  # a brief stands on the result and the outlook, so it looks further for them
_MARGIN_WORDS = 60
_SAMPLE_CHARACTERS = 50_000


class Narrative:
    def __init__(self, model: Model, _settings: Settings) -> None:
        self.weights = model.arrays

    def rank(self, document: Document, limit: int) -> Ranking:
        if document.is_form:
            return _ranking(form_candidates(document, limit), limit, list(document.sections))
        words = first_words(document.text, WINDOW)
        sections, chances = sections_and_chances(document, words, self.chances(words))
        least = _BRIEF_POOL if limit <= BRIEF_WORDS else _LEAST_POOL
        pool = max(round(limit * _POOL_PER_WORD), least)
        stretches = _best_stretches(words, chances[-1], pool)
        capitals = Capitals(document.text[:_SAMPLE_CHARACTERS])
        found = segment_stretches(document, stretches, capitals)
        units = [
            unit
            for (start, end), stretch in zip(stretches, found, strict=True)
            for unit in readable(document, stretch, capitals)
            if start <= unit.start and unit.end <= end
        ]
        ranked = _best_first(candidates_of(document, units, sections), words, chances, limit)
        ranking = _ranking(ranked, limit, sections)
        if not nearly_fills(ranking.sentences, limit) and len(words) > min(pool, WINDOW - 1):
            rest = candidates_of(document, _outside(document, stretches, capitals), sections)
            return _ranking(ranked + rest, limit, sections)
        return ranking

    def chances(self, words: Words) -> np.ndarray:
        """For each word: its chance of lying in each kind of section, then its worth."""
        features = features_of(words)
        inputs = inputs_of(features, lexicon_scores(features.buckets, self.weights["lexicon"]))
        logits = forward(inputs[None], np.float32(1), self.weights)[-1][0]
        return np.repeat((1 + np.tanh(logits.T / 2)) / 2, CHUNK, axis=1)[:, : len(words)]


def _ranking(best_first: list[Candidate], limit: int, sections: list[Section]) -> Ranking:
    """Where nothing fits, the sentences go back bare, so that the shortest can be named."""
    return Ranking(select(best_first, limit) or [each.unit for each in best_first], sections)


def _best_stretches(words: Words, worth: np.ndarray, count: int) -> list[Span]:
    """Where the best words lie, with a margin so that their sentences are whole."""
    best = np.sort(np.argsort(-worth[::CHUNK], kind="stable")[: count // CHUNK + 1]) * CHUNK
    breaks = np.flatnonzero(np.diff(best) > 5 * _MARGIN_WORDS)
    firsts = np.maximum(best[np.r_[0, breaks + 1]] - _MARGIN_WORDS, 0)
    lasts = np.minimum(best[np.r_[breaks, -1]] + _MARGIN_WORDS, len(words) - 1)
    return list(zip(words.starts[firsts].tolist(), words.ends[lasts].tolist(), strict=True))


def _outside(document: Document, stretches: list[Span], capitals: Capitals) -> list[Sentence]:
    return [
        unit
        for unit in readable(document, segment(document), capitals)
        if not any(start < unit.end and unit.start < end for start, end in stretches)
    ]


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
    return with_essentials_first(candidates, gain, limit)
