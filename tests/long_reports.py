"""A report with notes to its accounts, in each format."""

import random
import textwrap

from conftest import invented_sentences
from documents import CEO, CHAIR, POLICIES, html, numbered, pdf, titled

NOTES = "Notes to the financial statements"
CASH_FLOW = ("Consolidated cash flow statement", "Net cash from operating activities was £15.2m.")


def filler(count, topic="accounts", seed=0):
    """Pages that differ, or they would be taken for furniture."""
    rng = random.Random(seed)
    return [
        ("Policies", *(" ".join(invented_sentences(rng, 6, topic)) for _ in range(4)))
        for _ in range(count)
    ]


def long_report(format_, *back):
    """Each page is a title and its paragraphs."""
    pages = [
        ("Chair’s statement", CHAIR),
        ("Chief Executive’s review", CEO),
        ("Independent auditor’s report", "They give their opinion below."),
        *filler(3, seed=1),
        CASH_FLOW,
        (NOTES, POLICIES),
        *filler(12, seed=2),
        *back,
    ]
    if format_ == "pdf":
        return pdf(*numbered([titled(*page) for page in pages]))
    if format_ == "html":
        turn = '<h1 style="page-break-before: always">{}</h1>'
        return html(*(b for title, *own in pages for b in (turn.format(title), *own))).encode()
    return "\n".join(textwrap.fill(text, 90) for page in pages for text in page).encode()
