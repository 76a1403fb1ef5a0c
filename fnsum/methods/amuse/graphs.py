"""AMUSE's seven sentence graphs, as weight matrices (the paper's section 2.3)."""

from collections import Counter

import numpy as np

from fnsum.methods.amuse.analysis import BAGS, Analysis
from fnsum.methods.terms import count_matrix, jaccard, ratio

GRAPHS = ("bert", *BAGS, "sentiment")


def sentence_graphs(analysis: Analysis) -> list[np.ndarray]:
    similarities = [
        cosines(analysis.bert),
        *(jaccards(analysis.bags[name]) for name in BAGS),
        cosines(analysis.sentiment),
    ]
    return [prune(similarity) for similarity in similarities]


def cosines(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors.astype(float)
    unit = ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
    return unit @ unit.T


def jaccards(bags: list[list[str]]) -> np.ndarray:
    """Multi-set Jaccard: an item's second occurrence counts as a different item from its first."""
    columns: dict[tuple[str, int], int] = {}
    cells = [
        (row, columns.setdefault((item, occurrence), len(columns)))
        for row, bag in enumerate(bags)
        for item, count in Counter(bag).items()
        for occurrence in range(count)
    ]
    rows, items = np.array(cells, dtype=int).reshape(-1, 2).T
    return jaccard(count_matrix(rows, items, (len(bags), len(columns))))


def prune(similarity: np.ndarray) -> np.ndarray:
    """Drop the edges at or below the median weight, and any that a walk could not take."""
    weights = similarity.round(6)  # so that pairs which tie in theory tie in fact
    edges = weights[np.triu_indices(len(weights), 1)]
    kept = np.triu(weights, 1) * (weights > max(np.median(edges) if len(edges) else 0, 0))
    return kept + kept.T
