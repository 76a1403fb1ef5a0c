"""The sentence in which the auditor gives its opinion on the accounts, and of what kind it is."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from fnsum.dates import YEAR
from fnsum.document import Kind
from fnsum.facts.audit_scope import OPENING_CUES
from fnsum.facts.phrases import Phrases, lower_case
from fnsum.facts.search import Search

AUDIT_CUES = (*OPENING_CUES, "ouraudit")
OPINION_CUES = ("inouropinion", "inmyopinion", "isouropinion")

_IN_OUR_OPINION = Phrases("in our opinion | in my opinion | is our opinion")
_FAIR = Phrases(
    """true and fair | present fairly | presents fairly | fairly present* | presented fairly |
    fairly represent*"""
)
_ADVERSE = Phrases(
    """not give a true and fair | not giving a true and fair | not present fairly |
    not fairly present | not present a true and fair | not show a true and fair |
    not presented fairly | is not in accordance with the corporations act"""
)
_EXCEPTION = Phrases("except for | except that | except as | with the exception of | subject to")
_LATE_EXCEPTION = Phrases(
    """except for the effect* | except for the possible | except for the financial effect* |
    except for any adjustment*"""
)
_REFUSAL = Phrases(
    """do not express an opinion on | are unable to form an opinion | unable to express an opinion |
    unable to, and do not, express an opinion | do not express, an opinion on |
    do not express an audit opinion on"""
)
_ENGAGED = Phrases("engaged to audit | disclaimer of opinion | disclaimer on | opinion: disclaimer")
_ACCOUNTS = Phrases(
    """financial statement* | nancial statement* | financial report | accounts | balance sheet* |
    financial position"""
)
_SOMETHING_ELSE = Phrases(
    """whether | schedule* | internal control* | sustainability | greenhouse | summary financial |
    pro forma | these individual | supplementa*"""
)
_GROUP = Phrases("group* | consolidated")
_PARENT = Phrases("parent | company financial | separate | annual accounts")
_DIRECTORS = Phrases("have today | has today | considered and adopted | discussed and approved")
_YEAR = re.compile(rf"\b{YEAR}\b")
_MOST_UNITS = 6
_BEFORE, _AFTER = 80, 40  # sentences between an opinion and a mention of the audit


class Opinion(NamedTuple):
    place: int
    kind: str
    text: str


def find_opinion(search: Search, period_end: str | None) -> Opinion | None:
    """The first, unless it is a predecessor's or is on the parent company alone."""
    of_audit = search.places(*AUDIT_CUES)

    def is_placed(opinion: Opinion) -> bool:
        path = search.document.outline.path_to(search.sentences[opinion.place].start)
        return any(node.kind is Kind.AUDITOR for node in path)

    def rank(opinion: Opinion) -> tuple[bool, bool, bool, int]:
        year = max(_YEAR.findall(opinion.text), default=None)
        is_earlier = bool(year and period_end and year < period_end[:4])
        lowered = lower_case(opinion.text)
        is_parents = _PARENT.are_in(lowered) and not _GROUP.are_in(lowered)
        # In some countries the directors give an opinion in the same words, just before.
        is_theirs = _DIRECTORS.are_in(lower_case(search.text_at(opinion.place - 4, 4)))
        return is_earlier, is_parents, is_theirs and not is_placed(opinion), opinion.place

    found = [*_opinions(search), *_disclaimers(search)]
    return min((v for v in found if _is_near(v, of_audit) or is_placed(v)), key=rank, default=None)


def _is_near(opinion: Opinion, places: list[int]) -> bool:
    nearest = bisect_left(places, opinion.place - _BEFORE)
    return nearest < len(places) and places[nearest] < opinion.place + _AFTER


def _opinions(search: Search) -> Iterator[Opinion]:
    for place in search.places(*OPINION_CUES):
        text = _through_the_finding(search, place)
        lowered = lower_case(text)
        opening = _IN_OUR_OPINION.first_in(lowered)
        fair = _ADVERSE.first_in(lowered) or _FAIR.first_in(lowered)
        if not (opening and fair) or fair.start < opening.start:
            continue
        lead = lowered[: fair.start]
        is_qualified = _EXCEPTION.are_in(lead) or _LATE_EXCEPTION.are_in(lowered)
        if _is_of_the_accounts(lowered[opening.end :], fair.start - opening.end):
            kind = "qualified" if is_qualified else "unmodified"
            yield Opinion(place, "adverse" if _ADVERSE.are_in(lowered) else kind, text)


def _disclaimers(search: Search) -> Iterator[Opinion]:
    for place in search.places("notexpressan", "unabletoforman", "unabletoexpressan"):
        text = search.text_at(place)
        refusal = _REFUSAL.first_in(lowered := lower_case(text))
        subject = lowered[refusal.end :].replace("whether", "")[:90] if refusal else ""
        if _is_of_the_accounts(subject, 0) and _ENGAGED.are_in(
            lower_case(search.text_at(place - 6, 8))
        ):
            yield Opinion(place, "disclaimer", text)


def _is_of_the_accounts(words: str, finding: int) -> bool:
    """Whether they are named before any other subject, or else the finding is on their affairs."""
    accounts, other = _ACCOUNTS.first_in(words), _SOMETHING_ELSE.first_in(words)
    if accounts is None:
        return other is None and "affairs" in words[finding:]
    return other is None or other.start > accounts.end + 1


def _through_the_finding(search: Search, place: int) -> str:
    """The sentence, with as much of the list that it leads into as holds the finding."""
    text = ""
    for count in range(1, _MOST_UNITS + 1):
        text = search.text_at(place, count)
        if text.endswith(".") or (text.endswith((";", "; and")) and _FAIR.are_in(lower_case(text))):
            break
    return text
