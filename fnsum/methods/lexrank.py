"""Continuous LexRank (Erkan and Radev, 2004): PageRank over the tf-idf cosines of sentences."""

import numpy as np
from scipy import sparse

from fnsum.document import Document, Ranking
from fnsum.methods.candidates import prose, with_reserve
from fnsum.methods.centrality import cosine_pagerank
from fnsum.methods.terms import terms_of
from fnsum.segment import segment


class LexRank:
    def rank(self, document: Document, limit: int) -> Ranking:
        units = segment(document)
        candidates = prose(document, units)
        order = np.argsort(-centrality(list(map(document.text_of, candidates))), kind="stable")
        return Ranking(with_reserve([candidates[index] for index in order], units, limit))


def centrality(texts: list[str]) -> np.ndarray:
    if not texts:
        return np.zeros(0)
    counts = terms_of(texts).counts()
    rarity = np.log(len(texts) / (counts > 0).sum(axis=0))
    return cosine_pagerank(sparse.csr_array(counts * rarity))
