"""What an analyst needs beside the summary. Whatever the report does not make plain is None."""

from dataclasses import dataclass

from fnsum.document import Document, GoingConcern
from fnsum.facts.company import find_company
from fnsum.facts.going_concern import find_going_concern
from fnsum.facts.period import find_period_end


@dataclass(frozen=True)
class Facts:
    company: str | None
    period_end: str | None
    going_concern: GoingConcern | None


def find_facts(document: Document) -> Facts:
    return Facts(
        document.company or find_company(document.text),
        document.period_end or find_period_end(document.text),
        find_going_concern(document),
    )
