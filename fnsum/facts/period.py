"""The last day of the period that a report covers."""

import re
from collections import Counter

from fnsum.dates import parse_date
from fnsum.facts.search import matches_after

_CUES = ("nded", "nding", "NDED", "NDING")
_ON = re.compile(r":?(?:\s+on)?")
_A_YEAR = re.compile(r"(?:year|5[23][\s-]+weeks?|period|(?:twelve|1[2-8])\s+months)\s+e$", re.I)


def find_period_end(text: str) -> str | None:
    """The date that most often follows "year ended". Last year's is common too, so of two
    that are named about as often it is the later."""
    dates = Counter(
        parse_date(text, ended.end())
        for start, ended in matches_after(_CUES, _ON, text)
        if _A_YEAR.search(text, max(start - 16, 0), start)
    )
    del dates[None]
    most = max(dates.values(), default=0)
    common = sorted(date for date, count in dates.items() if date and count > most / 2)
    return common[-1] if common and (most > 1 or len(common) == 1) else None
