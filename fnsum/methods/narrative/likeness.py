"""How far two units say the same thing."""

import numpy as np

from fnsum.methods.narrative.tokens import Tokens

_SAME_WORDS = 0.72  # of a unit's weight
_SOME_WORDS = 0.25


class Likeness:
    """Rare words and numbers weigh most."""

    def __init__(self, tokens: Tokens) -> None:
        is_number = tokens.values > 0
        keys = np.where(is_number, -tokens.values, tokens.hashes)
        _, terms = np.unique(keys, return_inverse=True)
        count = terms.max() + 1
        pairs, firsts = np.unique(tokens.text * count + terms, return_index=True)
        self.terms = pairs % count
        self.starts = np.searchsorted(pairs, np.arange(len(tokens.starts) + 1) * count)
        # The 20 keeps a short report from making every repeated word look common.
        self.weights = np.log((len(tokens.starts) + 20) / np.bincount(self.terms))
        self.norms = np.sqrt(np.add.reduceat(self.weights[self.terms] ** 2, self.starts[:-1]))
        is_amount = np.roll(tokens.are("$"), 1) | tokens.are("0.0") | tokens.are("0,0")
        self.is_figure = (is_number & (is_amount | np.roll(tokens.are("%"), -1)))[firsts]
        self._squares = (self.weights**2).tolist()
        self._sets: dict[int, tuple[set[int], set[int]]] = {}

    def to(self, index: int) -> np.ndarray:
        """Every unit's cosine with this one."""
        own = self.terms[self.starts[index] : self.starts[index + 1]]
        shared = np.zeros(len(self.weights))
        shared[own] = self.weights[own] ** 2
        return (
            np.add.reduceat(shared[self.terms], self.starts[:-1]) / self.norms / self.norms[index]
        )

    def repeated_by(self, index: int, taken: set[int]) -> list[int]:
        """Those of the taken units whose words or figures this one gives again."""
        terms, figures = self._terms_and_figures(index)
        found, given = [], set()
        for other in sorted(taken):
            their_terms, their_figures = self._terms_and_figures(other)
            same = figures & their_figures
            if (figures and not same) or len(shared := terms & their_terms) < 4:
                continue
            weight = sum(map(self._squares.__getitem__, shared))
            share = weight / min(self.norms[index], self.norms[other]) ** 2
            if share > _SAME_WORDS and len(same) * 2 >= len(figures):
                return [other]
            has_few_figures = min(len(figures), len(their_figures)) <= 2
            is_close = has_few_figures and len(shared) > 4 and share > _SOME_WORDS
            if len(same) > 1 or (same and is_close):
                found.append(other)
                given |= same
        return found if len(given) * 2 >= len(figures) else []

    def _terms_and_figures(self, index: int) -> tuple[set[int], set[int]]:
        if index not in self._sets:
            own = slice(self.starts[index], self.starts[index + 1])
            terms = self.terms[own]
            self._sets[index] = set(terms.tolist()), set(terms[self.is_figure[own]].tolist())
        return self._sets[index]
