"""Intervals and tests over reports."""

import numpy as np
from scipy import stats

_RESAMPLES = 10_000
_AT_A_TIME = 250


def bootstrap_intervals(values: np.ndarray) -> np.ndarray:
    """The 95% percentile interval of each column's mean, as (low, high) rows. Seeded."""
    rng = np.random.default_rng(0)
    size = len(values)
    means = [
        rng.multinomial(size, np.full(size, 1 / size), _AT_A_TIME) @ values / size
        for _ in range(_RESAMPLES // _AT_A_TIME)
    ]
    return np.percentile(np.vstack(means), [2.5, 97.5], axis=0).T


def wilcoxon_p(first: np.ndarray, second: np.ndarray) -> float:
    """Two-sided signed-rank test on paired scores. Equal pairs are left out."""
    differences = (first - second)[first != second]
    return float(stats.wilcoxon(differences).pvalue) if len(differences) else 1.0
