"""The sentence in which a report states doubt that the company can continue."""

import re
from bisect import bisect

from fnsum.document import Document, GoingConcern, Span
from fnsum.facts.search import matches_after

_CUES = ("ncertaint", "NCERTAINT", "doubt", "DOUBT")
_MENTION = re.compile(r"(?i)(?<=doubt)(?!ful)|(?<=uncertaint)")
_MATERIAL = re.compile(r"(?i)material\s+u$")
_REACH = 900
_STOP = re.compile(
    r"(?:(?<!\bInc)(?<!\bLtd)(?<!\bNo)[.!?](?=[”’\")]?\s+[A-Z“‘•(]|\s*\Z)"
    r"|(?<=[a-z]{5})\.(?=\s))[”’\")]?"
)
# A heading or a running header has no stop, but the sentence after it starts a line.
_FRESH_LINE = re.compile(r"(?<![,;:\s])\s*\n\s*(?=(?:The|These|This|There|As|In|However,|We) )")

# The patterns below see only the sentence's letters, since kerning can split any word.
_DOUBT = re.compile(
    r"(?:material|significant|fundamental)uncertaint|(?:substantial|significant)doubt"
)
_STATED = re.compile(
    r"indicat|represent|constitute|creates|raises?(?:a)?s|(?:may|might|which|that)cast|risetoa|"
    r"exist(?:s|ence)|there(?:is|are|remains?)(?!no)|"
    r"results?in|amounts?toa|(?:is|are|remains?)amaterial|"
    r"(?:these|this|theabove)material|(?:recogni[sz]e|acknowledge)s?(?:the|that)"
)
_DENIED_OR_ANOTHERS = re.compile(r"notidentifiedany|thedebtor|aborrower")
# Denials, the auditor's duties whether or not there is doubt, and the doubts of other years.
_NOT_STATED = re.compile(
    r"\b(?:no|not|nor|never|neither|without|any|whether|absence of)"
    r"(?! (?:modif|quali|guarantee|certain|assurance|yet|only|be ))"
    r"(?: (?!this|which)[\w’]+){0,9} "
    r"(?:material|significant|substantial|fundamental) (?:uncertaint|doubt)"
    r"|\bif (?:we|there|an?y?|such)\b[^,]*(?:material|substantial)"
    r"|\bundisclosed|\brequired to (?:report|draw)|\bnothing\b"
    r"|\bidentification of|\bshould evaluate|\bwhether there"
    r"|\b(?:could|would) (?:\w+ ){0,2}(?:raise|cast|present|represent|create|give|be a|result)"
    r"|\b(?:alleviat|no longer|previous(?:ly| year)|prior year|last year|there was a)"
    r"|\bwill be removed"
    r"|\b(?:asu|fasb|an entity)\b|\brequires? (?:management|us)\b"
)


def find_going_concern(document: Document) -> GoingConcern | None:
    text = document.text
    end = 0
    for offset in sorted(start for start, _ in matches_after(_CUES, _MENTION, text)):
        is_mention = text[offset] in "dD" or _MATERIAL.search(text, max(offset - 20, 0), offset)
        if offset < end or not is_mention:
            continue
        start, end = _sentence_around(document, offset)
        sentence = " ".join(text[start:end].split())
        if states_doubt(sentence):
            return GoingConcern(sentence, document.page_at(end - len(text[start:end].lstrip())))
    return None


def states_doubt(sentence: str) -> bool:
    lowered = sentence.lower().replace("ﬁ ", "fi").replace("ﬁ", "fi")
    letters = re.sub("[^a-z]", "", lowered)
    is_about_it = "goingconcern" in letters and _DOUBT.search(letters) is not None
    if not is_about_it or not sentence.rstrip('”’")').endswith("."):
        return False
    is_denied = _DENIED_OR_ANOTHERS.search(letters) or _NOT_STATED.search(lowered)
    return bool(_STATED.search(letters)) and not is_denied


def _sentence_around(document: Document, offset: int) -> Span:
    text = document.text
    start, end = max(offset - _REACH, 0), min(offset + _REACH, len(text))
    if paragraphs := document.paragraphs:
        paragraph = paragraphs[bisect(paragraphs, offset, key=lambda each: each.start) - 1]
        start, end = max(start, paragraph.start), min(end, paragraph.end)
    for boundary in (_STOP, _FRESH_LINE):
        start = max(
            (found.end() for found in boundary.finditer(text, start, offset)), default=start
        )
    stop = _STOP.search(text, offset, end)
    return start, stop.end() if stop else end
