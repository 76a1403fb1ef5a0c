"""Exact sampling from a determinantal point process (Kulesza and Taskar, 2012, algorithm 1)."""

import numpy as np

_NEGLIGIBLE = 1e-10


def scaled_spectrum(
    kernel: np.ndarray, words: np.ndarray, limit: int
) -> tuple[np.ndarray, np.ndarray]:
    """The kernel's eigenvalues and vectors, scaled so that a sample has `limit` words on average.

    Near-copies can leave too few independent sentences for that. The scale is then the largest.
    """
    values, vectors = np.linalg.eigh(kernel)
    top = max(values[-1], _NEGLIGIBLE)
    values = np.where(values > _NEGLIGIBLE * top, values / top, 0)  # rounding leaves some below 0
    words_per_vector = words @ vectors**2
    low, high = -30.0, 30.0
    for _ in range(40):
        middle = (low + high) / 2
        scaled = values * np.exp(middle)
        expected = words_per_vector @ (scaled / (1 + scaled))
        low, high = (middle, high) if expected < limit else (low, middle)
    return scaled, vectors


def sample(values: np.ndarray, vectors: np.ndarray, rng: np.random.Generator) -> list[int]:
    """One subset Y, drawn with probability det(L_Y) / det(L + I)."""
    rows = vectors[:, rng.random(len(values)) < values / (1 + values)]
    drawn = []
    for _ in range(rows.shape[1]):
        weights = (rows**2).sum(axis=1)
        drawn.append(int(rng.choice(len(weights), p=weights / weights.sum())))
        direction = rows[drawn[-1]] / np.sqrt(weights[drawn[-1]])
        rows = rows - np.outer(rows @ direction, direction)
        rows[drawn[-1]] = 0
    return drawn


def by_conditional_gain(kernel: np.ndarray, kept: list[int]) -> list[int]:
    """Every item: those kept, then each time the one that raises the determinant most."""
    size = len(kernel)
    gain = kernel.diagonal().copy()
    factor = np.zeros((size, size))  # the Cholesky factor of the items so far, by rows
    order: list[int] = []
    for step in range(size):
        item = kept[step] if step < len(kept) else int(gain.argmax())
        if gain[item] > _NEGLIGIBLE * kernel[item, item]:
            factor[step] = (kernel[item] - factor[:step, item] @ factor[:step]) / gain[item] ** 0.5
            gain -= factor[step] ** 2
        gain[item] = -np.inf
        order.append(item)
    return order
