"""A 10-K or a 20-F: what the business is, then how management says that the year went."""

import re
from itertools import accumulate

import numpy as np

from fnsum.document import Document, Kind
from fnsum.methods.narrative.essentials import MOVED, with_essentials_first
from fnsum.methods.narrative.figures import names_a_measure, states_a_figure
from fnsum.methods.narrative.readable import readable
from fnsum.methods.narrative.selection import BRIEF_WORDS, Candidate, candidates_of
from fnsum.segment import segment_stretches
from fnsum.segment.blocks import Capitals

_SHARES = {"business": 0.4, "mdna": 0.6}
_OPENING_WORDS = 600
_BOILERPLATE = re.compile(
    r"in conjunction with|\bitem \d|this item|"
    r"\bform (?:10-K|20-F)|actual results|safe harbo|by reference|"
    r"this (?:annual )?report|not applicable|following tables?|tables? below|\bsee [“\"]|\bnote \d|"
    r"risk factors|web ?site|as used (?:in|herein)|unless (?:otherwise|the context)|we,?[”\"]|"
    r"(?:principal|registered|head) (?:executive )?office|telephone|\bASU\b|\bFASB\b",
    re.IGNORECASE,
)
_ROUTINE_HEADING = re.compile(
    r"accounting|estimates|pronouncement|off.balance|contractual|non-gaap|available information|"
    r"risks?\b|forward|cautionary|regulat|officers|properties|organi[sz]ational|tax|history|"
    r"fiscal period",
    re.IGNORECASE,
)
_HEADLINE_ROW = re.compile(r"total (?:net )?(?:sales|revenue|gross)|net (?:income|loss)", re.I)
_OVERVIEW = re.compile(r"business overview", re.IGNORECASE)
_KEY_HEADING = re.compile(r"overview|highlights|summary|results|outlook|strategy|background", re.I)


def form_candidates(document: Document, limit: int) -> list[Candidate]:
    """Best first, with the items taking turns so that each gets its share of any limit."""
    sections = list(document.sections)
    capitals = Capitals(document.text)
    stretches = [(section.start, section.end - 1) for section in sections]
    found = segment_stretches(document, stretches, capitals)
    due: dict[Candidate, float] = {}
    for section, units in zip(sections, found, strict=True):
        own = [
            candidate
            for candidate in candidates_of(document, readable(document, units, capitals), sections)
            if candidate.section == section and not _BOILERPLATE.search(candidate.text)
        ]
        best_first = [own[index] for index in np.argsort(-_merits(own), kind="stable")]
        totals = accumulate(
            candidate.unit.words / _SHARES[section.kind] for candidate in best_first
        )
        due |= dict(zip(best_first, totals, strict=True))
    ranked = sorted(due, key=due.__getitem__)
    if limit > BRIEF_WORDS or not ranked:
        return ranked
    gain = np.array([1 / (1 + due[candidate] / limit) for candidate in ranked])
    opening = [c for c in ranked if c.section and c.section.kind == "business"][:1]
    return list(dict.fromkeys([*opening, *with_essentials_first(ranked, gain, limit)]))


def _merits(candidates: list[Candidate]) -> np.ndarray:
    if not candidates:
        return np.zeros(0)
    before = np.cumsum([0] + [candidate.unit.words for candidate in candidates[:-1]])
    own = np.array(list(map(_merit, candidates)))
    # A sentence shares in its neighbours' merit, so that a result keeps its explanation.
    # A 20-F starts with the company's history, and says what it does only after that.
    overview = next((n for n, c in enumerate(candidates) if _OVERVIEW.search(c.heading)), 0)
    since = before - before[overview]
    earliness = (since >= 0) / (1 + np.abs(since) / _OPENING_WORDS)
    is_business = candidates[0].section and candidates[0].section.kind == "business"
    return np.convolve(own, [0.2, 1, 0.3])[1:-1] + earliness * (1 if is_business else 0.3)


def _merit(candidate: Candidate) -> float:
    merit = 0.2 * bool(_KEY_HEADING.search(candidate.heading))
    merit -= bool(_ROUTINE_HEADING.search(candidate.heading))
    if candidate.section and candidate.section.kind == "mdna":
        is_result = names_a_measure(candidate.text) and bool(MOVED.search(candidate.text))
        merit += 0.5 * is_result + 0.3 * states_a_figure(candidate.text)
        if candidate.unit.kind is Kind.FIGURE:
            return 1.5 if _HEADLINE_ROW.match(candidate.text) else -0.5
    return merit - 0.5 * (candidate.unit.kind is Kind.FIGURE)
