"""The CIST system (FNS 2020): a determinantal point process over the narrative sections."""

import zlib
from functools import lru_cache
from itertools import accumulate, takewhile

import numpy as np

from fnsum.document import Document, Ranking, Sentence
from fnsum.methods.candidates import count_words, prose, with_reserve
from fnsum.methods.dpp.kernel import kernel, qualities
from fnsum.methods.dpp.sampling import by_conditional_gain, sample, scaled_spectrum
from fnsum.methods.headed_sections import find_sections
from fnsum.methods.parser import parse
from fnsum.segment import segment

# Sampling is cubic in the candidates. The sections' own length limits keep reports below this.
MAX_CANDIDATES = 600
_OPENING_WORDS = 3000

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
_OBJECTS = {"dobj", "pobj", "dative", "attr", "oprd"}


class Dpp:
    features: tuple[str, ...] = ("SL", "SP", "SC")

    def rank(self, document: Document, limit: int) -> Ranking:
        units = segment(document)
        candidates = prose(document, units)
        sections = list(document.sections) or find_sections(document)
        narrative = [
            sentence
            for sentence in candidates
            if any(section.start <= sentence.start < section.end for section in sections)
        ]
        detail = None
        if not narrative:
            narrative = _opening(candidates)
            detail = (
                "No highlights, at-a-glance, chair's or chief executive's section was found, so "
                f"the summary comes from the first {_OPENING_WORDS:,} words of prose."
            )
        narrative = narrative[:MAX_CANDIDATES]
        texts = tuple(map(document.text_of, narrative))
        complete = [s for s, whole in zip(narrative, has_clause(texts), strict=True) if whole]
        # What the filters dropped is used only where the rest cannot fill the limit.
        ranked = [*self._choose(document, complete, limit), *narrative, *candidates]
        return Ranking(with_reserve(list(dict.fromkeys(ranked)), units, limit), sections, detail)

    def _choose(self, document: Document, sentences: list[Sentence], limit: int) -> list[Sentence]:
        if count_words(sentences) <= limit:
            return sentences
        texts = list(map(document.text_of, sentences))
        words = np.array([sentence.words for sentence in sentences])
        quality = qualities(texts, self.features)
        matrix = kernel(texts, quality)
        rng = np.random.default_rng(zlib.crc32("\n".join(texts).encode()))
        drawn = sample(*scaled_spectrum(matrix, words, limit), rng)
        drawn.sort(key=lambda index: -quality[index])
        kept = drawn[: np.searchsorted(words[drawn].cumsum(), limit, side="right")]
        return [sentences[index] for index in by_conditional_gain(matrix, kept)]


class LengthDpp(Dpp):
    features = ("SL",)


class CoverageDpp(Dpp):
    features = ("SC",)


@lru_cache(maxsize=1)  # an evaluation gives one report to the three runs in turn
def has_clause(texts: tuple[str, ...]) -> list[bool]:
    """Whether each text has a subject, a predicate and an object, direct or not."""
    return [
        any(token.dep_ in _SUBJECTS and token.head.pos_ in ("VERB", "AUX") for token in parsed)
        and any(token.dep_ in _OBJECTS for token in parsed)
        for parsed in parse(list(texts), exclude=("ner", "lemmatizer"))
    ]


def _opening(sentences: list[Sentence]) -> list[Sentence]:
    totals = accumulate(sentence.words for sentence in sentences)
    return sentences[: len(list(takewhile(_OPENING_WORDS.__ge__, totals)))]
