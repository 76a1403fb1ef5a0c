"""The sentence in which a report states doubt that the company can continue."""

import re

from fnsum.document import Document, GoingConcern

_MENTIONS = [re.compile(r"oing[\s-]+[cC]oncern"), re.compile(r"OING\s+CONCERN")]
_REACH = 700
_STOP = re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bNo)[.!?][”’\")]?\s+(?=[A-Z“‘•(])")
_DOUBT = re.compile(
    r"(?:material|signi\w{1,2} ?cant|fundamental) uncertaint|(?:substantial|signi\w{1,2} ?cant) doubt"
)
_STATED = re.compile(
    r"\b(?:indicates?|represents?|constitutes?|creates?|raises?|raised|casts?|gives? rise to|exists?|"
    r"existence of|there (?:is|are|remains?)|results? in|express(?:ed|ing)?|amounts? to|presents?|"
    r"(?:is|are|remains?|be) (?:therefore )?a material|identi\w+ed|leads? to|subject to|"
    r"(?:these|this|the above|such) (?:material|fundamental))\b"
)
# Denials, and the auditor's account of duties that apply whether or not there is doubt.
_NOT_STATED = re.compile(
    r"\b(?:no|not|nor|never|nothing|neither|without|none|cannot)\b(?! (?:modif|quali|guarantee|certain|"
    r"assurance|include|contain|yet|only|be (?:able|certain|available)|been secured|legally|binding))"
    r".{0,110}(?:uncertaint|doubt)"
    r"|\bwhether\b.{0,60}(?:uncertaint|doubt)|\bif\b.{0,25}(?:conclude|exist|there (?:is|are)).{0,40}"
    r"(?:uncertaint|doubt)|\bany\b.{0,25}(?:uncertaint|doubt)|\bnothing\b|\babsence\b"
    r"|\b(?:would|could|might) (?:\w+ ){0,2}(?:indicate|raise|represent|constitute|create|give|be a|result)"
    r"|\b(?:alleviat|no longer|previous(?:ly| year)|prior year|last year|will be removed|asu\b|fasb|requires? (?:management|us))"
)


def find_going_concern(document: Document) -> GoingConcern | None:
    text = document.text
    checked = -1
    for offset in sorted(
        match.start() for pattern in _MENTIONS for match in pattern.finditer(text)
    ):
        nearby = text[max(offset - _REACH, 0) : offset + _REACH]
        if offset < checked or ("ncertaint" not in nearby and "doubt" not in nearby):
            continue
        start, checked = _sentence_around(document, offset)
        sentence = " ".join(text[start:checked].split())
        if states_doubt(sentence):
            return GoingConcern(sentence, document.page_at(start))
    return None


def states_doubt(sentence: str) -> bool:
    lowered = sentence.lower()
    if not sentence.rstrip('”’")').endswith(".") or not _DOUBT.search(lowered):
        return False
    return bool(_STATED.search(lowered)) and not _NOT_STATED.search(lowered)


def _sentence_around(document: Document, offset: int) -> tuple[int, int]:
    text = document.text
    start, end = max(offset - _REACH, 0), min(offset + _REACH, len(text))
    for paragraph in document.paragraphs or ():
        if paragraph.start <= offset < paragraph.end:
            start, end = max(start, paragraph.start), min(end, paragraph.end)
    start = max((stop.end() for stop in _STOP.finditer(text, start, offset)), default=start)
    stop = _STOP.search(text, offset, end + 3)
    return start, min(stop.end(), end) if stop else end
