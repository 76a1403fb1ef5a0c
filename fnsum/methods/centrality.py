"""PageRank, for graphs that are given as a matrix product rather than written out."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from fnsum.methods.terms import ratio

_DAMPING = 0.85
_TOLERANCE = 1e-8
_MAX_STEPS = 100


def pagerank(spread: Callable[[np.ndarray], np.ndarray], out_weight: np.ndarray) -> np.ndarray:
    """`spread(x)` is Wᵀx for the weight matrix W, and `out_weight` holds W's row sums."""
    size = len(out_weight)
    share = ratio(np.ones(size), out_weight)
    rank = np.full(size, 1 / max(size, 1))
    for _ in range(_MAX_STEPS if size else 0):
        followed = _DAMPING * spread(rank * share)
        previous, rank = rank, followed + (1 - followed.sum()) / size
        if np.abs(rank - previous).sum() < _TOLERANCE:
            break
    return rank


def cosine_pagerank(vectors: sparse.csr_array) -> np.ndarray:
    """Centrality in the complete graph of the rows' cosines, in time linear in the text."""
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    unit = sparse.csr_array(vectors * ratio(np.ones(len(lengths)), lengths)[:, None])
    transposed = unit.T.tocsr()
    self_cosine = (lengths > 0).astype(float)

    def spread(rank: np.ndarray) -> np.ndarray:
        return unit @ (transposed @ rank) - self_cosine * rank

    out_weight = spread(np.ones(len(lengths)))
    return pagerank(spread, np.where(out_weight > 1e-9, out_weight, 0))
