"""MUSE's 31 sentence metrics, each in time linear in the report. docs/methods.md defines them."""

import numpy as np
from scipy import sparse

from fnsum.methods.centrality import cosine_pagerank, pagerank
from fnsum.methods.terms import Terms, count_matrix, ratio, terms_of, words_of

NAMES = tuple(
    """
    POS_F POS_L POS_B LEN_W LEN_CH LUHN KEY COV TF TFISF SVD TITLE_O TITLE_J TITLE_C
    D_COV_O D_COV_J D_COV_C LUHN_DEG KEY_DEG COV_DEG DEG LUHN_PR KEY_PR COV_PR PR GRASE
    TITLE_E_O TITLE_E_J D_COV_E_O D_COV_E_J ML_TR
    """.split()
)

KEYWORD_SHARE = 0.05
_LUHN_GAP = 4
_TOPICS = 10

Columns = dict[str, np.ndarray]


def metrics(texts: list[str], title: str) -> np.ndarray:
    """Sentences by metrics, each metric scaled to 0..1 within the report."""
    columns = raw_metrics(texts, title)
    table = np.column_stack([columns[name] for name in NAMES])
    low, spread = table.min(axis=0), np.ptp(table, axis=0)
    # Rounding noise in a constant metric must not be stretched to the whole range.
    return ratio(table - low, np.where(spread > 1e-9 * np.abs(low), spread, 0))


def raw_metrics(texts: list[str], title: str) -> Columns:
    terms = terms_of(texts)
    counts = terms.counts()
    frequency = counts.sum(axis=0)
    size = len(terms.vocabulary)
    title_ids = np.array(
        [terms.vocabulary[word] for word in words_of(title) if word in terms.vocabulary], dtype=int
    )

    in_sentence = terms.sentence[:-1] == terms.sentence[1:]
    edges, edge_ids = np.unique(
        (terms.ids[:-1] * size + terms.ids[1:])[in_sentence], return_inverse=True
    )
    edge_sentence = terms.sentence[:-1][in_sentence]
    edge_counts = count_matrix(edge_sentence, edge_ids, (len(texts), len(edges)))
    source, target = np.divmod(edges, max(size, 1))
    inbound = count_matrix(target, source, (size, size))
    out_degree = inbound.sum(axis=0)
    word_rank = pagerank(lambda rank: inbound @ rank, out_degree)

    sentences_with = (counts > 0).sum(axis=0)
    isf = 1 - ratio(np.log(sentences_with), np.log(len(texts)))
    title_counts = np.bincount(title_ids, minlength=size)
    title_edges = np.isin(edges, title_ids[:-1] * size + title_ids[1:])
    place = np.arange(1.0, len(texts) + 1)
    return {
        "POS_F": 1 / place,
        "POS_L": place,
        "POS_B": np.maximum(1 / place, 1 / place[::-1]),
        "LEN_W": np.array([text.count(" ") + 1.0 for text in texts]),
        "LEN_CH": np.array([float(len(text)) for text in texts]),
        **_keyword_metrics("LUHN KEY COV TF", frequency, terms, counts),
        **_keyword_metrics(
            "LUHN_DEG KEY_DEG COV_DEG DEG", out_degree + inbound.sum(axis=1), terms, counts
        ),
        **_keyword_metrics("LUHN_PR KEY_PR COV_PR PR", word_rank, terms, counts),
        "TFISF": counts @ isf,
        "SVD": _topic_length(counts),
        **_title_overlaps("TITLE", counts, title_counts > 0),
        **_title_overlaps("TITLE_E", edge_counts, title_edges),
        **_rest_overlaps("D_COV", counts),
        **_rest_overlaps("D_COV_E", edge_counts),
        **_cosines(counts, title_counts, frequency),
        "GRASE": _busy_paths(edge_ids, edge_sentence, len(texts)),
        "ML_TR": cosine_pagerank(counts),
    }


def _top_share(importance: np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(importance), dtype=bool)
    chosen[np.argsort(-importance, kind="stable")[: int(np.ceil(KEYWORD_SHARE * len(chosen)))]] = 1
    return chosen


def _keyword_metrics(
    names: str, importance: np.ndarray, terms: Terms, counts: sparse.csr_array
) -> Columns:
    is_keyword = _top_share(importance)
    holds = counts > 0
    values = (
        _luhn(terms, is_keyword),
        holds @ (importance * is_keyword),
        ratio(holds @ is_keyword.astype(float), is_keyword.sum()),
        ratio(counts @ importance, counts.sum(axis=1)),
    )
    return dict(zip(names.split(), values, strict=True))


def _luhn(terms: Terms, is_keyword: np.ndarray) -> np.ndarray:
    position = terms.position[is_keyword[terms.ids]]
    sentence = terms.sentence[is_keyword[terms.ids]]
    best = np.zeros(terms.sentences)
    if len(position):
        breaks = (np.diff(position) > _LUHN_GAP + 1) | (np.diff(sentence) > 0)
        first = np.flatnonzero(np.r_[True, breaks])
        last = np.r_[first[1:], len(position)] - 1
        density = (last - first + 1) ** 2 / (position[last] - position[first] + 1)
        np.maximum.at(best, sentence[first], density)
    return best


def _topic_length(counts: sparse.csr_array) -> np.ndarray:
    """Each sentence's length in Σ²Vᵀ over the leading topics, found by subspace iteration."""
    if not counts.nnz:
        return np.zeros(counts.shape[0])
    basis = np.random.default_rng(0).standard_normal((counts.shape[0], 2 * _TOPICS))
    for _ in range(3):
        basis = np.linalg.qr(counts @ (counts.T @ basis))[0]
    projected = counts.T @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    return np.linalg.norm((basis @ rotation * squares)[:, -_TOPICS:], axis=1)


def _overlaps(prefix: str, shared: np.ndarray, own: np.ndarray, other: np.ndarray) -> Columns:
    return {
        f"{prefix}_O": ratio(shared, np.minimum(own, other)),
        f"{prefix}_J": ratio(shared, own + other - shared),
    }


def _title_overlaps(prefix: str, counts: sparse.csr_array, in_title: np.ndarray) -> Columns:
    holds = counts > 0
    return _overlaps(prefix, holds @ in_title.astype(float), holds.sum(axis=1), in_title.sum())


def _rest_overlaps(prefix: str, counts: sparse.csr_array) -> Columns:
    holds = counts > 0
    own = holds.sum(axis=1)
    shared = holds @ (holds.sum(axis=0) > 1).astype(float)
    return _overlaps(prefix, shared, own, counts.shape[1] - (own - shared))


def _cosines(counts: sparse.csr_array, title: np.ndarray, frequency: np.ndarray) -> Columns:
    own_square = (counts * counts).sum(axis=1)
    with_whole = counts @ frequency
    rest_square = frequency @ frequency - 2 * with_whole + own_square
    return {
        "TITLE_C": ratio(counts @ title, np.sqrt(own_square * (title @ title))),
        "D_COV_C": ratio(with_whole - own_square, np.sqrt(own_square * rest_square)),
    }


def _busy_paths(edge_ids: np.ndarray, edge_sentence: np.ndarray, sentences: int) -> np.ndarray:
    """The traffic on the busiest two-edge paths that each sentence walks."""
    joined = edge_sentence[:-1] == edge_sentence[1:]
    paths = (edge_ids[:-1] * len(edge_ids) + edge_ids[1:])[joined]
    _, path_ids, traffic = np.unique(paths, return_inverse=True, return_counts=True)
    busy = traffic * (_top_share(traffic) & (traffic > 1))
    return np.bincount(edge_sentence[:-1][joined], busy[path_ids], minlength=sentences)
