"""Searching a whole report for a phrase."""

import re
from collections.abc import Iterator


def matches_after(
    cues: tuple[str, ...], rest: re.Pattern[str], text: str
) -> Iterator[tuple[int, re.Match[str]]]:
    """Where each cue starts, with the match that follows it. Finding plain letters is twice as
    quick as a regular expression's search."""
    for cue in cues:
        start = text.find(cue)
        while start >= 0:
            if match := rest.match(text, start + len(cue)):
                yield start, match
            start = text.find(cue, start + len(cue))
