"""The values that pass between stages. All text is addressed by offsets into one string."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from fnsum.errors import Status

Span = tuple[int, int]


class Kind(StrEnum):
    SENTENCE = "sentence"
    BULLET = "bullet"
    HEADING = "heading"
    FIGURE = "figure"  # a key figure with its label
    ROW = "row"  # a table row, chart axis or contents entry
    FRAGMENT = "fragment"  # words that never become a sentence: a label, caption or address


@dataclass(frozen=True, slots=True)
class Sentence:
    """A unit that is taken or left whole. It has several spans if a page break cuts it."""

    spans: tuple[Span, ...]
    words: int
    kind: Kind = Kind.SENTENCE

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


@dataclass(frozen=True, slots=True)
class Document:
    text: str

    def text_of(self, sentence: Sentence) -> str:
        """The sentence on one line, with single spaces."""
        return " ".join(" ".join([self.text[start:end] for start, end in sentence.spans]).split())


@dataclass(frozen=True, slots=True)
class Section:
    kind: str
    heading: str | None
    first_page: int | None
    last_page: int | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """What a method gives: sentences, best first, and what it learned on the way."""

    sentences: list[Sentence]
    sections: list[Section] | None = None
    detail: str | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """An unbroken stretch of the report: `text` is exactly its characters from start to end."""

    text: str
    section: str | None
    page: int | None
    start: int
    end: int
    role: str  # "text", "bullet", "figure", "heading", or "continuation" of the passage before


@dataclass(frozen=True, slots=True)
class GoingConcern:
    text: str
    page: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """The one record that every input gets, whether or not it could be summarised."""

    path: str | None = None
    sha256: str | None = None
    status: Status = Status.OK
    detail: str | None = None
    method: str
    model: str | None = None
    words: int = 0
    passages: tuple[Passage, ...] = ()
    sections: tuple[Section, ...] | None = None
    company: str | None = None
    period_end: str | None = None
    going_concern: GoingConcern | None = None

    @property
    def text(self) -> str:
        """The passages, each starting a line, with the report's own line breaks."""
        return "\n".join(passage.text for passage in self.passages)

    def to_record(self) -> dict[str, Any]:
        """The fields of a JSON record or a Spark row."""
        record = asdict(self)
        record["status"] = self.status.value
        record["passages"] = list(record["passages"])
        if self.sections is not None:
            record["sections"] = list(record["sections"])
        return record
