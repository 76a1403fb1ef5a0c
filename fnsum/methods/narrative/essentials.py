"""What no summary should lack: the year's result and the outlook."""

import re
from functools import cache

import numpy as np

from fnsum.document import Kind
from fnsum.methods.narrative.figures import states_a_figure
from fnsum.methods.narrative.selection import BRIEF_WORDS, Candidate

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
_THE_BUSINESS = re.compile(
    r"\bwe\b|\bour\b|board|group|compan|trading|market|growth|business|directors"
)
_OF_THE_YEAR = re.compile(
    r"(?:record|strong|good|excellent|solid|successful|challenging|dif\w+cult|disappointing)"
    r"(?: \w+)? (?:year|performance|results|progress)"
)
_COURTESY = re.compile(
    r"\bthank|\bwelcom|\bdear\b|gratitude|appreciation|tribute|annual general meeting|\bagm\b|"
    r"(?:to|in) (?:present|introduce)|my (?:first|ﬁrst|last)|on the register|retire|"
    r"\b(?:he|she|him|his|her)\b|last year i\b|notice of|is based on|represents the|\bexcludes|"
    r"(?:to|this) meet|non-executive|\bpages? \d"
)
_LEANS_BACK = re.compile(
    r"[“‘\"]?(?:Firstly|Of course|Its|Having done|Moreover|Despite this|Meanwhile|"
    r"This (?!year|has been|was an?other)|These|That|It (?!has been|is )|They|He|She|"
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
    rest = sorted(candidates, key=lambda c: -merit(c) - _as_news(c, c in figures))
    return list(dict.fromkeys([*first, *_within(outlook, _OUTLOOK_SHARE * limit), *rest]))


def is_a_headline_result(text: str) -> bool:
    lowered = text.lower()
    is_headline = any(measure.search(lowered) for measure in _MEASURES[:2])
    return is_headline and states_a_figure(text) and bool(MOVED.search(text) or "(" in text)


def _as_result(candidate: Candidate) -> float:
    text = candidate.text.lower()
    is_bare = candidate.unit.kind is Kind.FIGURE
    signs = (MOVED, 1), (_WHOLE_GROUP, 0.4), (_A_PART, -1), (_LOOKS_AHEAD, -1)
    return sum(weight for sign, weight in signs if sign.search(text)) - 0.7 * is_bare


def _as_news(candidate: Candidate, has_figure: bool) -> float:
    """How well it tells of the year when the sentences around it are missing."""
    text = candidate.text.lower()
    is_part = candidate.unit.kind is Kind.FIGURE or candidate.unit.words < 9
    is_part = is_part or any(unit.kind is Kind.SENTENCE for unit in candidate.above)
    is_moving = bool(MOVED.search(text))
    return 0.6 * has_figure + 0.4 * is_moving + 0.6 * bool(_OF_THE_YEAR.search(text)) - is_part


def _as_outlook(candidate: Candidate) -> float:
    cues = min(len(_LOOKS_AHEAD.findall(candidate.text.lower())), 2)
    is_headed = bool(_OUTLOOK_HEADING.search(candidate.heading))
    is_of_the_business = bool(_THE_BUSINESS.search(candidate.text.lower()))
    return (
        (0.7 * cues + 1.2 * is_headed * min(cues + 0.3, 1))
        * is_of_the_business
        * (candidate.unit.kind is Kind.SENTENCE)
    )


def _within(candidates: list[Candidate], words: float) -> list[Candidate]:
    totals = np.cumsum([candidate.unit.words for candidate in candidates])
    return candidates[: np.searchsorted(totals, words, side="right")]
