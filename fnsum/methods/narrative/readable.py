"""Which units read well: whole sentences, bullets, labelled figures and the headings over them."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from fnsum.document import Document, Kind, Sentence
from fnsum.methods.narrative.debris import has_debris, is_spaced_out
from fnsum.methods.narrative.figures import key_figures, names_a_measure, states_a_figure
from fnsum.methods.narrative.mending import mended
from fnsum.segment import MAX_SENTENCE_WORDS, split_sentence
from fnsum.segment.blocks import BULLET, Capitals
from fnsum.segment.words import ABBREVIATIONS, LINKING_WORDS, OPENING_WORDS, SENTENCE_END

_STARTS = re.compile(r"[\"'‘“ ]*(?:[A-Z£$€]|[a-z]+[A-Z]|\d{4}(?:/\d+)? \w|\d[\d,.]*% [a-z])")
# A highlight that lost its bullet mark: "Order book strengthened in every division".
_CLAIM = re.compile(
    r"(?=(?:\S+ ){4})(?!.*(?:,|\b(?:was|were|has|have|is|are|being|ended|continued \d|used)\b))"
    r".*\b[a-z]{2,}[a-df-z]ed\b.*(?:[a-z)%]|\d{3})$"
)
_CUT_IN_A_NAME = re.compile(r" (?:the|for|and) [A-Z]\w+$")
_LOST_START = re.compile(
    r"(?:The|We|I|This|Following|During|[a-z]{2,}) (?!.*[Gg]lance)(?:\S+ ){2,}\S*[^.!?:”]$"
)
_TITLE_ALONE = re.compile(r"(?!EBIT)[A-Z]{6,}")
_PLAIN_MARK = re.compile(r"[^\ufffd\ue000-\uf8ffa-z´]|\w+\)")
_LEGEND = re.compile(r"[\d.]+%(?: [^\d\s]+){1,4}|(?:[^\d\s]+ ){1,4}\(?[\d.]+%\)?")
_VERB = re.compile(
    r"\b(?:is|are|was|were|am|be|has|have|had|will|would|can|could|should|may|do|does|did|we|i|it"
    r"|rose|fell|grew|saw|made|won|took|gave|led|met|sold|held|went|came|beg[ai]n|up|down)\b"
    r"|^[^,]*\w\wed\b|\b(?:remain|continue|provide|include|offer|operate|represent|expect)s?\b"
)
_NOT_A_HEADING = re.compile(
    r"chair|chief|director|of\w+cer|ceo|secretary|plc|limited|yours|dear|continued|^it |ly, |/$|"
    r"^(?:(?:strategic|directors.?) report|overview|governance|total|group)$",
    re.IGNORECASE,
)
_USUAL_HEADINGS = frozenset(
    "outlook prospects introduction dividend dividends summary conclusion overview highlights "
    "people employees staff board strategy results trading review financial operational".split()
)
_MIN_WORDS = 4
_MAX_HEADING_WORDS = 7
_MAX_FIGURE_WORDS = 30
_LONG_FIGURE_WORDS = 16
_CAPTION_WORDS = 20


def readable(document: Document, units: list[Sentence], capitals: Capitals) -> list[Sentence]:
    """The units worth showing, in order. The units given must be consecutive."""
    if not units:
        return []
    is_laid_out = document.paragraphs is not None  # then paragraphs and headings are known
    units = units if is_laid_out else mended(document, units)
    texts = list(map(document.text_of, units))
    is_whole = [
        _is_whole(units, texts, place) and not _is_spliced(document, units[place], capitals)
        for place in range(len(units))
    ]
    spaced = [
        place for place, whole in enumerate(is_whole) if whole and is_spaced_out(texts[place])
    ]
    if len(spaced) <= 1 + sum(is_whole) / 4:  # beyond that, the whole report is so
        for place in spaced:
            is_whole[place] = False
    kept: list[Sentence] = []
    for whole, run in groupby(range(len(units)), is_whole.__getitem__):
        places = list(run)
        first, last = places[0], places[-1]
        if not whole:
            figures = key_figures(document, units[first : last + 1])
            kept += figures
            is_free = not figures or kept[-1].end <= units[last].start
            if is_free and _is_heading(units, texts, last, None if is_laid_out else capitals):
                kept.append(units[last])
        elif first < last or not _is_a_caption(units, texts, first):
            kept += [_as_shown(document, units[place], texts[place]) for place in places]
    return kept


def _as_shown(document: Document, unit: Sentence, text: str) -> Sentence:
    """A bullet from a symbol font comes out as a stray letter or no character, so its mark goes."""
    if unit.kind is Kind.FRAGMENT:
        return replace(unit, kind=Kind.FIGURE)
    mark = BULLET.match(text) if unit.kind is Kind.BULLET else None
    if mark and not _PLAIN_MARK.match(text) and text[len(mark[0].rstrip())] == " ":
        return split_sentence(document, unit, len(mark[0].split()))[1]
    return unit


def _is_whole(units: list[Sentence], texts: list[str], place: int) -> bool:
    unit, text = units[place], texts[place]
    if unit.kind is Kind.FIGURE:
        return not has_debris(text.replace("£m", ""))
    if unit.kind in (Kind.HEADING, Kind.ROW) or not _MIN_WORDS <= unit.words < MAX_SENTENCE_WORDS:
        return False
    following = units[place + 1].kind if place + 1 < len(units) else None
    goes_on = following is Kind.FRAGMENT and texts[place + 1].lstrip("@")[:1].islower()
    if SENTENCE_END.search(text):
        # A figure that kerning split at its point: "a loss of £33."
        after = texts[place + 1][:4] if following else ""
        goes_on = text[-2].isdigit() and not text[-5:-1].isdigit() and after[:1].isdigit()
        goes_on = goes_on and not after.isdigit()
    if unit.kind is Kind.BULLET:
        mark = BULLET.match(text)
        body = text[mark.end() :].strip() if mark else text
        is_sound = _is_finished(body) and (text[-1] != ":" or following is Kind.BULLET)
        is_label = following is Kind.ROW and text[-1] != "." and not _VERB.search(body.lower())
        is_sound = is_sound and not (is_label and not any(map(str.isdigit, body)))
        is_sound = is_sound and not (_LEGEND.fullmatch(body) and not states_a_figure(body))
        is_cut = following is not Kind.BULLET and _CUT_IN_A_NAME.search(text[-30:])
        is_sound = is_sound and not is_cut and not _is_a_note(texts, place)
    elif text.isupper():  # a slogan or a caption, unless it has something to report
        is_sound = states_a_figure(text) and _is_finished(text) and bool(_STARTS.match(text))
    elif unit.kind is Kind.FRAGMENT:
        is_sound = states_a_figure(text) or bool(_CLAIM.match(text))
        is_sound = is_sound and unit.words <= _MAX_FIGURE_WORDS
        is_sound = is_sound and not _is_run_together(text, unit.words)
        is_sound = is_sound and _is_finished(text) and bool(_STARTS.match(text))
        is_sound = is_sound and text.split()[0] not in OPENING_WORDS and ". " not in text
    else:
        leads_in = text[-1] == ":" and following in (Kind.BULLET, Kind.ROW, Kind.HEADING)
        is_sound = (leads_in or bool(SENTENCE_END.search(text))) and bool(_STARTS.match(text))
        is_sound = is_sound and not _is_a_tail(units, texts, place)
    return is_sound and not goes_on and not has_debris(text)


def _is_run_together(text: str, words: int) -> bool:
    """A long line with no stop that changes subject, or a chart's labels, which repeat."""
    parts = text.split()
    if words > _LONG_FIGURE_WORDS and ("”" in text or not OPENING_WORDS.isdisjoint(parts)):
        return True
    return words % 2 == 0 and parts[1 : words // 2] == parts[words // 2 + 1 :]


def _is_a_note(texts: list[str], place: int) -> bool:
    """A star that is not one of a list, or a number whose list has no item before it."""
    text = texts[place]
    if text[0] == "*":
        return sum(other[0] == "*" for other in texts[max(place - 2, 0) : place + 3]) < 3
    if text[0] in "23456789" and text[1] in ".)":
        before = f"{int(text[0]) - 1}{text[1]}"
        return not any(other.startswith(before) for other in texts[max(place - 25, 0) : place])
    return False


def _is_finished(text: str) -> bool:
    words = text.split()
    if len(words) < 3 or text[-1] in ",-/(" or (words[-2][-1] == "," and text.endswith("ing")):
        return False
    return words[-1].lower() not in LINKING_WORDS or words[-2][-1] in ";,"


def _is_a_tail(units: list[Sentence], texts: list[str], place: int) -> bool:
    """The end of a sentence whose start was cut off, where the cut fell before a capital."""
    text = texts[place]
    first = text.split(None, 1)[0]
    if first.strip('“‘",') in OPENING_WORDS or states_a_figure(text):
        return False
    if first[-1] == "." and first[:-1].lower() in ABBREVIATIONS:
        return True
    is_label_like = units[place].words < 8 or "," in text[len(first) : 30]
    if is_label_like and not _VERB.search(text.lower()):
        return True
    before = texts[place - 1]
    if not place or SENTENCE_END.search(before) or before.startswith("Dear"):
        return False
    if _LOST_START.match(texts[place - 2] if before.isdigit() and place > 1 else before):
        return True
    if units[place - 1].kind is Kind.ROW:
        return not first[0].isalpha()
    is_prose = units[place - 1].kind is not Kind.HEADING and units[place - 1].words > 7
    return is_prose or before[-1] in ",;" or before.split()[-1] in LINKING_WORDS


def _is_spliced(document: Document, unit: Sentence, capitals: Capitals) -> bool:
    """Whether a page's edge or a line's end joins two things that do not belong together."""
    if any(not document.text[start].islower() for start, _ in unit.spans[1:]):
        return unit.kind is Kind.SENTENCE
    if len(unit.spans) > 1 and _TITLE_ALONE.fullmatch(document.text, *unit.spans[0]):
        return True
    if document.paragraphs is not None:
        return False
    lines = document.text[slice(*unit.spans[0])].split("\n")
    rows = list(filter(None, map(str.split, lines)))
    if unit.kind is Kind.SENTENCE and len(rows) > 1 and _is_headline(rows[0], rows[1]):
        return True
    if unit.kind is Kind.BULLET and len(rows) > 1 and rows[-1][-1][-1] == ":":
        return len(rows[-2]) > 1 and rows[-1][0].istitle()  # the next list's heading
    for line, following in pairwise(rows):
        before, word, after = line[-1], following[0], following[1:2]
        if word.istitle() and before.lower() not in LINKING_WORDS and before[-1] not in ",:;–-":
            is_alone = not (before.istitle() or (after and after[0].istitle())) and len(before) > 2
            if word == rows[0][0] or (is_alone and not capitals.is_name(word)):
                return True
    return False


def _is_headline(line: list[str], following: list[str]) -> bool:
    """A first line with no verb, where the next could start the sentence as well."""
    is_phrase = 2 < len(line) < 8 and line[-1].isalpha() and line[-1].islower()
    if not is_phrase or line[-1] in LINKING_WORDS or line[0] in OPENING_WORDS:
        return False
    return not following[0][0].islower() and not _VERB.search(" ".join(line).lower())


def _is_a_caption(units: list[Sentence], texts: list[str], place: int) -> bool:
    """A short line with no prose on either side of it."""
    unit, text = units[place], texts[place]
    neighbours = [other.kind for other in units[max(place - 1, 0) : place + 2] if other != unit]
    if states_a_figure(text) or Kind.SENTENCE in neighbours or len(units) < 3:
        return False
    is_headed = neighbours == [Kind.HEADING] * 2 and text.split()[0] in OPENING_WORDS
    return unit.words < _CAPTION_WORDS and not is_headed and Kind.BULLET not in neighbours


def _is_heading(
    units: list[Sentence], texts: list[str], place: int, capitals: Capitals | None
) -> bool:
    """As against a signature, a job title or the last of a chart's labels."""
    unit, text = units[place], texts[place]
    if unit.kind is not Kind.HEADING or unit.words > _MAX_HEADING_WORDS or len(unit.spans) > 1:
        return False
    is_label = place + 1 < len(units) and units[place + 1].kind is Kind.FIGURE
    if text[-1] == "," or text[:2].islower() or (is_label and names_a_measure(text)):
        return False
    words = text.lower().rstrip(":").replace(",", "").split()
    if _NOT_A_HEADING.search(text) or has_debris(text) or words[-1] in LINKING_WORDS:
        return False
    if not capitals or all(word in _USUAL_HEADINGS or word in LINKING_WORDS for word in words):
        return True
    follows_prose = not place or units[place - 1].kind in (Kind.SENTENCE, Kind.BULLET)
    is_plain = all(word in _USUAL_HEADINGS or capitals.is_word(word) for word in words)
    return follows_prose and is_plain and not any(map(str.isdigit, text))
