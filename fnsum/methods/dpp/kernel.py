"""The paper's three sentence features and its kernel (equations 1 to 5)."""

import numpy as np

from fnsum.methods.terms import jaccard, ratio, terms_of


def qualities(texts: list[str], features: tuple[str, ...]) -> np.ndarray:
    """Each sentence's quality: the sum of the named features."""
    lengths = np.array([len(text.split()) for text in texts], dtype=float)
    counts = terms_of(texts, stop_words=frozenset()).counts()
    share_of_sentences = (counts > 0).sum(axis=0) / len(texts)
    columns = {
        "SL": np.exp(-ratio((lengths - lengths.mean()) ** 2, lengths.var())),
        "SP": 1 - np.arange(len(texts)) / len(texts),
        "SC": ratio(counts @ share_of_sentences, counts.sum(axis=1)),
    }
    return np.sum([columns[name] for name in features], axis=0)


def kernel(texts: list[str], quality: np.ndarray) -> np.ndarray:
    """L: quality times the Jaccard similarity of word sets times quality."""
    holds = (terms_of(texts, stop_words=frozenset()).counts() > 0).astype(float)
    return quality[:, None] * jaccard(holds) * quality
