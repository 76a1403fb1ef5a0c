"""Whether a hyphen at a line's end belongs to its word, judged by the rest of the report."""

import re
from functools import cached_property

from fnsum.readers.pdf.lines import LINE_END_HYPHEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PREFIXES = {"non", "co", "ex", "self", "well", "pre", "post", "mid", "cross", "multi"}


class Hyphens:
    def __init__(self, pages: list[str]) -> None:
        self._pages = pages

    @cached_property
    def _words(self) -> set[str]:
        whole = re.sub(rf"{LINE_END_HYPHEN} \w+", "0", " ".join(self._pages))
        return {word.strip(".,;:()“”‘’") for word in set(whole.lower().split())}

    def joined(self, before: str, after: str) -> str:
        """Two lines as one."""
        if before[-1] not in (LINE_END_HYPHEN, "-", "\xad") or not before[-2:-1].isalnum():
            return f"{before} {after}"
        head = before[:-1].rsplit(None, 1)[-1].lower().lstrip("(“‘")
        tail = _WORD.match(after)
        if (
            tail
            and tail[0] in ("and", "or", "to")
            and not tail.string[tail.end() :].startswith("-")
        ):
            return f"{before[:-1]}- {after}"  # "short- and long-term"
        belongs = not tail or not head.isalpha() or self._belongs(head, tail[0])
        return before[:-1] + "-" * (belongs and before[-1] != "\xad") + after

    def _belongs(self, head: str, tail: str) -> bool:
        if f"{head}-{tail.lower()}" in self._words or tail[0].isupper():
            return True
        if head + tail in self._words:
            return False
        return head in _PREFIXES or (head in self._words and tail.partition("-")[0] in self._words)
