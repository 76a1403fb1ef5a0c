"""The company and the period, from a report's inline XBRL facts."""

from collections import Counter
from collections.abc import Mapping

from fnsum.dates import parse_date
from fnsum.readers.assembly import cleaned

# The SEC's, Companies House's and ESEF's names for each, without their prefixes.
_COMPANY = {
    "EntityRegistrantName",
    "EntityCurrentLegalOrRegisteredName",
    "NameOfReportingEntityOrOtherMeansOfIdentification",
}
_PERIOD_END = {
    "DocumentPeriodEndDate",
    "EndDateForPeriodCoveredByReport",
    "BalanceSheetDate",
    "DateOfEndOfReportingPeriod2013",
}
_MAX_NAME = 150


class TaggedFacts:
    """Fed with the parser's events. Facts nest, and the HTML parser gives names in lower case."""

    def __init__(self) -> None:
        self._open: list[tuple[str, str, list[str]]] = []  # name, context, text so far
        self._values: dict[str, tuple[str, str]] = {}
        self._context = ""
        self._context_ends: dict[str, str] = {}
        self._uses: Counter[str] = Counter()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if ":" not in tag:
            return
        local = tag.rpartition(":")[2]
        if local == "context":
            self._context = attributes.get("id", "")
        elif local == "nonfraction":
            self._uses[attributes.get("contextref", "")] += 1
        elif local in ("nonnumeric", "enddate"):
            name = attributes.get("name", local).rpartition(":")[2]
            self._open.append((name, attributes.get("contextref", self._context), []))

    def data(self, text: str) -> None:
        for name, _, parts in self._open:
            if name in _COMPANY or name in _PERIOD_END or name == "enddate":
                parts.append(text)

    def end(self, tag: str) -> None:
        if self._open and tag.endswith((":nonnumeric", ":enddate")):
            name, context, parts = self._open.pop()
            if name == "enddate":
                self._context_ends[context] = cleaned("".join(parts))
            elif parts:
                self._values.setdefault(name, (cleaned("".join(parts)), context))

    @property
    def company(self) -> str | None:
        names = (value for name, (value, _) in self._values.items() if name in _COMPANY)
        return next((name for name in names if 0 < len(name) <= _MAX_NAME), None)

    @property
    def period_end(self) -> str | None:
        """As tagged, or else the latest period for which the report gives figures."""
        tagged = [value for name, (value, _) in self._values.items() if name in _PERIOD_END]
        if found := next(filter(None, map(parse_date, tagged)), None):
            return found
        uses: Counter[str] = Counter()
        for context, end in self._context_ends.items():
            uses[parse_date(end) or ""] += self._uses[context]
        most = max(uses.values(), default=0)
        return max((end for end, count in uses.items() if count > most / 3), default="") or None
