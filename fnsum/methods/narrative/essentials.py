"""What no summary should lack: the year's result and the outlook."""

import re
from functools import cache

import numpy as np

from fnsum.document import Kind
from fnsum.methods.narrative.figures import states_a_figure
from fnsum.methods.narrative.selection import Candidate

BRIEF_WORDS = 400
_RESULT_SHARE = 0.5
_OUTLOOK_SHARE = 0.33
_GENERAL_WEIGHT = 1.5

_MEASURES = [
    re.compile(pattern)
    for pattern in (
        r"revenue|turnover|\bsales|net asset value|\bnav\b",
        r"pro(?:fi|ﬁ) ?t\b|pro(?:fi|ﬁ) ?ts|\bloss\b|net income|\bebitda",
        r"earnings per|\beps\b|dividend",
        r"net (?:debt|cash|borrowings|funds)|cash (?:of|at|balance|and)|cash (?:fl|ﬂ) ?ow",
    )
]
MOVED = re.compile(
    r"\b(?:up|down|rose|fell|grew|increas|decreas|reduc|declin|compared|growth)|\((?:FY ?)?\d+",
    re.I,
)
_WHOLE_GROUP = re.compile(r"\b(?:group|total|for the year|before tax|pre-tax)\b", re.IGNORECASE)
_A_PART = re.compile(r"division|segment|region|quarter|first half|second half|\bper (?!share|cent)")
_OUTLOOK_HEADING = re.compile(
    r"outlook|prospects|current trading|ahead|looking|future|summary", re.I
)
_LOOKS_AHEAD = re.compile(
    r"\bexpect|anticipate|con(?:fi|ﬁ) ?den|outlook|prospects|(?:year|months|years) ahead|"
    r"(?:current|coming|new|next) (?:\w+ )?year|well[- ](?:placed|positioned)|"
    r"look(?:ing)? (?:forward|ahead)"
)
_COURTESY = re.compile(
    r"\bthank|\bwelcom|\bdear\b|gratitude|appreciation|tribute|annual general meeting|\bagm\b|"
    r"(?:to|in) (?:present|introduce)|my (?:first|ﬁrst|last)|on the register|retire|"
    r"non-executive|\bpages? \d"
)
_LEANS_BACK = re.compile(
    r"[“‘\"]?(?:This (?!year|has been|was an?other)|These|That|It (?!has been|is )|They|He|She|"
    r"Such|Both|However|Also|Further(?:more)?|In addition|Additionally|As a result|Consequently|"
    r"Similarly|Nevertheless|Accordingly|Excluding|Of th\w+|Therefore|Finally|Second|And|But)\b"
)


def with_essentials_first(
    candidates: list[Candidate], gain: np.ndarray, limit: int
) -> list[Candidate]:
    """The result, one measure at a time, and the outlook. Then the rest, by gain.

    A brief takes more of the outlook, and of the rest only what can be read alone.
    """
    shares = dict(zip(candidates, (gain / max(gain.max(), 1e-9)).tolist(), strict=True))

    @cache
    def merit(candidate: Candidate) -> float:
        return (
            _GENERAL_WEIGHT * shares[candidate]
            - 3 * bool(_COURTESY.search(candidate.text.lower()))
            - 2 * bool(_LEANS_BACK.match(candidate.text))
            - (candidate.section is None)
            - (candidate.unit.words > limit / 3)
        )

    results: list[Candidate] = []
    figures = {c: c.text.partition("(")[0].lower() for c in candidates if states_a_figure(c.text)}
    for measure in _MEASURES:
        stating = [candidate for candidate, own in figures.items() if measure.search(own)]
        if stating and not any(candidate in results for candidate in stating):
            results.append(max(stating, key=lambda c: merit(c) + _as_result(c)))
    ahead = {c: merit(c) + score for c in candidates if (score := _as_outlook(c)) and merit(c) > -1}
    outlook = sorted(ahead, key=lambda candidate: -ahead[candidate])
    first = [*results[:1], *outlook[:1], *_within(results, _RESULT_SHARE * limit)]
    if limit > BRIEF_WORDS:
        return list(dict.fromkeys(first + sorted(candidates, key=lambda c: -shares[c])))
    rest = sorted(candidates, key=lambda c: -merit(c) + (c in figures and c.unit.words < 12))
    return list(dict.fromkeys([*first, *_within(outlook, _OUTLOOK_SHARE * limit), *rest]))


def _as_result(candidate: Candidate) -> float:
    text = candidate.text.lower()
    is_bare = candidate.unit.kind is Kind.FIGURE
    signs = (MOVED, 1), (_WHOLE_GROUP, 0.4), (_A_PART, -1), (_LOOKS_AHEAD, -1)
    return sum(weight for sign, weight in signs if sign.search(text)) - 0.7 * is_bare


def _as_outlook(candidate: Candidate) -> float:
    cues = min(len(_LOOKS_AHEAD.findall(candidate.text.lower())), 2)
    is_headed = bool(_OUTLOOK_HEADING.search(candidate.heading))
    return (0.7 * cues + 1.2 * is_headed) * (candidate.unit.kind is Kind.SENTENCE)


def _within(candidates: list[Candidate], words: float) -> list[Candidate]:
    totals = np.cumsum([candidate.unit.words for candidate in candidates])
    return candidates[: np.searchsorted(totals, words, side="right")]
