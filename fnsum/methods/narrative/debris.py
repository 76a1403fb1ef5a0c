"""Signs that a unit is not the report's own prose, or that something else has got into it."""

import re
from itertools import pairwise

from fnsum.dates import MONTH_NAMES
from fnsum.segment.words import LINKING_WORDS

_SIGNPOST = re.compile(
    r"read more|(?:for|find out) more (?:info|detail|on|about|visit|at)|for further info|www\.|"
    r"(?:see|go to|turn to|on) p(?:ages?|\.) ?\d|tel:|fax\b|e-?mail:|indd\b|qxd\b|"
    r"forward[- ]looking statement|pictured|photo(?:graph)?s?[: ]|front cover|source:|"
    r"(?:left|right|centre|above|below)\)|annual report (?:and|&) (?:acc|fin)|contents\b|"
    r"all references|(?:is|are) (?:calculated|not de\w+ned|stated (?:before|after))|"
    r"\bin notes? \d|been calculated|gures for 20\d\d|rights r ?eserved|"
    r"divided by|is (?:printed|made) (?:on|using|from)|been printed|based inks|virgin \w+bre|"
    r"\d\d?:\d\d\b|\d\d?/\d\d?/\d\d"
)
# Looking for these is several times quicker than the search that they rule out.
_SIGNPOST_PARTS = (
    "more|further info|www|page| p.| p |fax|indd|qxd|looking st|pictured|photo|front cover|"
    "left)|right)|centre)|above)|below)|report and|report &|contents|references|"
    " calculated|not de| stated|in note|gures for|rights r|divided by|printed|is made|inks|virgin"
).split("|")
_SIGNPOST_MARK = re.compile(r"[:/][\d ]")
_CAPTION = re.compile(
    r"(?:above|below|left|right|top|bottom|opposite|main \w+|notes?|fig(?:ure|\.) ?\d+)"
    r"\b[ \w]{0,7}[:.]",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"(?:\*+ ?\d?|\(\d\)|\d[.)]?(?= [A-Z])) ?(?:Before|Excl|Incl|Adjusted|Underlying|As |At |Based|"
    r"See|Restated|Calculated|Defined|Stated|After|All |For |Continuing|Pre|EBIT|On a|Headline)"
    r"|[†‡#§^¹²³]|\*+ ?\d? ?[a-z]|\*\*|\d [A-Z][a-z]+ [a-z]|(?:\*|\(?\d[.)]).*(?:restated|"
    r"\bnotes? \d|\b(?:is|are) (?:stated|de\w+ned|calculated|before)|\bexclud|is based on|compares)"
    r"|(?:Before|Excluding|Excludes|Includes|Based on|Restated|Adjusted (?:for|to)) [^,]*$"
    r"|See |(?:Financial )?Statements \d|(?:Being|Based on) (?!.*, (?:the|we|our|I|it|this) )"
)
_INTRUDER = re.compile(
    r" (?:[*†‡]+ ?(?:[Bb]efore|[Ee]xclud|[Aa]djusted|[Rr]estated)"  # a footnote
    r"|(?:[(+\-£$€]*\d[\d,.]*(?:%|m|p|bn)?\)? ){4}"  # a chart's axis
    r"|[•▪■●►▼▲❱»|éº]|[\ufffd>] [A-Z]"
    r"|(?!approx)\w{5,}\. [a-z]+ [a-z]|P(?:age|AGE) \d|\(?[£$€][’']?(?:m|000)\b"
    r"|(?:Director|Chairman|Executive|Officer) \d\d? [a-z]|(?:CHAIRMAN|EXECUTIVE)[’']S [SR]"
    r"|(?:plc|PLC) \d\d? (?!Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[A-Z]"
    r"|\d\d? [A-Z][\w ]{2,30} [Pp]lc Annual"
    r"|0\d [a-z]|` `|\d\d? 20\d\d [a-z]|(?:THE|OF|IS) (?:[A-Z]+ )+[a-z]|[A-Z]\w+ [Hh]ighlights$"
    r"|(?:Our|The|OUR) [A-Z]\w+ (?:Our|OUR) [A-Z]|Governance (?:Financial|Performance|Accounts)"
    r"|\((?:[£$€]m|p|%)\)$"
    r"|GOVERNANCE FINANCIAL|(?i:statement|review|report) (?:continued|cont\.) [A-Z\d])"
)
_SECTION_NAME = re.compile(
    r"(\S*) ?(?:Chair(?:man)?|Executive|Officer|CEO)[’'] ?s (?:[Ss]tatement|[Rr]eview|[Rr]eport)"
    r"|(\S*) ?(?:Strategic|Directors[’']|Business) (?:[Rr]eport|Review)"
)
_SIGNATURE = re.compile(
    r"[A-Z][a-z]+ (?!Group|Deputy|Executive|Acting|Interim|Joint|Vice|Non)[A-Z][a-z]+"
    r"(?:,(?= Chairman [A-Z]))? (?:Group |Non-[Ee]xecutive |Executive )?"
    r"(?:Chairman|Chief Executive(?: Officer)?) "
    r"(?!(?:Of\w+|of|and|in|on|at|for|with|from|since|to)\b|\()"
)
_BEFORE_A_NAME = LINKING_WORDS | {"his", "her", "my", "Chief", "Executive", "Group", "last"}
_SMALL_NUMBER = re.compile(r"\d [A-Z]")
_LONE_LETTERS = frozenset("bcdefghjklnoqrstuvwyz")


def has_debris(text: str) -> bool:
    if _FOOTNOTE.match(text) or _CAPTION.match(text) or text.count("\ufffd") > 2:
        return True
    if text.count("“") != text.count("”"):  # a piece of a pull quote
        return True
    if text.count("(", 1) != text.count(")", 5) and text.count("(") != text.count(")"):
        return True
    lowered = text.lower()
    may_point = any(map(lowered.__contains__, _SIGNPOST_PARTS)) or _SIGNPOST_MARK.search(text)
    if (may_point and _SIGNPOST.search(lowered)) or _INTRUDER.search(text, 2):
        return True
    if any(cue in text for cue in ("Chair", "Execut", "CEO", "eport", "Review")):
        before = [name[1] or name[2] for name in _SECTION_NAME.finditer(text)]
        if not _BEFORE_A_NAME.issuperset(before) or _SIGNATURE.search(text):
            return True
    words = text.split()
    is_gibberish = len(words) > 14 and LINKING_WORDS.isdisjoint(lowered.split())
    return is_gibberish or bool(_SMALL_NUMBER.search(text) and _has_page_number(words))


def is_spaced_out(text: str) -> bool:
    """Kerning read as spaces: "fin a l divi dend o f"."""
    words = text.split()
    if _LONE_LETTERS.isdisjoint(words):
        return False
    loose = [place for place, word in enumerate(words) if word in _LONE_LETTERS]
    return sum(not words[place - 1].endswith(("ﬁ", "ﬂ", "’")) for place in loose) >= 2


def _has_page_number(words: list[str]) -> bool:
    """A small number that counts nothing, beside a name: "Brodie 5 INTELEK"."""
    for place, (word, after) in enumerate(pairwise(words)):
        if (
            len(word) <= 2
            and word.isdigit()
            and after[0].isupper()
            and after.strip(".,") not in MONTH_NAMES
        ):
            before = words[place - 1] if place else ""
            if word[0] == "0" or (before.istitle() and before.lower() not in LINKING_WORDS):
                return True
            if after.isupper() and len(after) > 5 and after.rstrip(".,").title() not in MONTH_NAMES:
                return True
    return False
