"""The papers' TOP-K baseline: exactly the first N words, with no cleaning."""

import re
from itertools import islice

from fnsum.document import Document, Ranking, Sentence


class Lead:
    def rank(self, document: Document, limit: int) -> Ranking:
        words = list(islice(re.finditer(r"\S+", document.text), limit))
        return Ranking([Sentence(((words[0].start(), words[-1].end()),), len(words))])
