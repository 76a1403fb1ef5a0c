"""Dates as reports write them. Day and month as numbers are ambiguous, so they are not read."""

import re
from datetime import date

MONTH_NAMES = tuple(
    "January February March April May June July August September October November December".split()
)
MONTHS = [name[:3].lower() for name in MONTH_NAMES]

_MONTH = "(" + "|".join(MONTHS) + r")[a-z]*\.?"
_DAY = r"(\d\d?)\s*(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\s*(?:{_DAY}\s*(?:of\s+)?{_MONTH}|{_MONTH}\s*{_DAY})\s*,?\s*((?:19|20)\d\d)(?!\d)"
    r"|\s*(\d{4})-(\d\d)-(\d\d)",
    re.IGNORECASE,
)


def parse_date(text: str, start: int = 0) -> str | None:
    """The date that begins there, as YYYY-MM-DD."""
    found = _DATE.match(text, start)
    if not found:
        return None
    if found[6]:
        year, month, day = map(int, found.group(6, 7, 8))
    else:
        year, day = int(found[5]), int(found[1] or found[4])
        month = MONTHS.index((found[2] or found[3]).lower()) + 1
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
