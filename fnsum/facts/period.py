"""The last day of the period that a report covers."""

import re
from collections import Counter

from fnsum.dates import parse_date

# These start with plain letters, which the regular expression engine can skip ahead to.
_ENDED = [re.compile(r"nd(?:ed|ing):?(?:\s+on)?"), re.compile(r"ND(?:ED|ING):?")]
_A_YEAR = re.compile(r"(?:year|5[23][\s-]+weeks?|period|(?:twelve|1[2-8])\s+months)\s+e$", re.I)


def find_period_end(text: str) -> str | None:
    """The date that most often follows "year ended". Last year's is common too, so of two
    that are named about as often it is the later."""
    dates = Counter(
        parse_date(text, ended.end())
        for pattern in _ENDED
        for ended in pattern.finditer(text)
        if _A_YEAR.search(text, max(ended.start() - 16, 0), ended.start())
    )
    del dates[None]
    most = max(dates.values(), default=0)
    common = sorted(date for date, count in dates.items() if date and count > most / 2)
    return common[-1] if common and (most > 1 or len(common) == 1) else None
