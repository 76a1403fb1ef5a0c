"""What the sections of an annual report are called."""

import re
from functools import cache

STATEMENTS = ("chair", "ceo", "manager")  # the kinds of section that someone signs

_S = r"(?:\s?[’'‘`\ufffd]\s?)?s?"  # the apostrophe of "Chair’s", however extraction left it
_FI = r"(?:fi|ﬁ)\s?"
_OFFICER = r"(?:(?:group|executive|non-executive|deputy|acting|interim|joint)\s){0,2}"
_ADDRESS = r"(?:statement|report|review|letter|introduction|overview|message|address|q\s?&\s?a)"
_CHAIR = rf"{_OFFICER}chair(?:man|woman|person)?"
_CEO = rf"{_OFFICER}(?:chief\sexecutive{_S}(?:\sof{_FI}cer)?|ceo|managing\sdirector)"
_MANAGER = r"(?:(?:investment|portfolio|fund)\s)?manager|investment\sadvis[eo]r"


def _by(officer: str) -> str:
    return (
        rf"(?:{officer}){_S}(?:\s(?:and|&)\s{_CEO}{_S})?(?:\s(?!{_ADDRESS})\w+)?\s{_ADDRESS}"
        r"(?: (?:to|of|and) \w+)?"
        rf"|(?:(?:a\s)?{_ADDRESS}\s(?:from|by|of|with)|from)\s(?:the|our)\s(?:{officer})"
    )


_NAMES = {
    "highlights": (
        rf"(?:(?:{_FI}nancial|operational|operating|business|corporate|group|company|key|our"
        r"|performance|strategic|summary|and|&|(?:fy)?20\d\d|fy\d\d)\s){0,4}h(?:ighlight|eadline)s"
        r"(?:\s(?:of|for|in|the|year|20\d\d)){0,3}"
    ),
    "at_a_glance": r"(?:(?:[\w&]+ +){0,2}[\w&]+(?: +|\s(?=(?-i:a))))?at\sa\sglance",
    "chair": _by(_CHAIR),
    "ceo": _by(_CEO),
    "manager": _by(_MANAGER),
    # These only show where the section before them has ended.
    "other": (
        rf"(?:group\s)?(?:{_FI}nancial|{_FI}nance\sdirector{_S}|chief\s{_FI}nancial\s\w+{_S}"
        rf"|operating\sand\s{_FI}nancial)\s(?:review|report)"
        rf"|directors{_S}\s(?:remuneration\s)?report|report\sof\sthe\sdirectors"
        r"|(?:the\s|our\s)?board\sof\sdirectors|directors\s(?:and|&)\s(?:advis[eo]rs|officers)"
        r"|corporate\s(?:governance|(?:social\s)?responsibility)(?:\s(?:report|statement))?"
        r"|principal\srisks(?:\sand\suncertainties)?|(?:our\s)?business\smodel"
        rf"|independent\sauditors?{_S}\sreport|consolidated\s(?:income\sstatement|balance\ssheet)"
        r"|(?:table\sof\s)?contents"
    ),
}


@cache
def heading_pattern() -> re.Pattern[str]:
    """A heading ends its line, and starts it too unless extraction joined it to the page before.

    The name of the group that matched is the section's kind.
    """
    names = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _NAMES.items())
    return re.compile(
        r"(?:^[ \t]*|(?<=[.\d”] ))(?:" + names.replace(r"\s", r"(?:\s{1,3})") + r"):?[ \t]*$",
        re.IGNORECASE | re.MULTILINE,
    )
