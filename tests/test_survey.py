"""Skimming the notes to the accounts spares their layout, and the facts there are still found."""

from functools import partial

import pytest
from conftest import summary_of
from documents import DOUBT, POLICIES, REVIEW, line, pdf, titled
from hypothesis import given
from hypothesis import strategies as st
from long_reports import CASH_FLOW, NOTES, filler, long_report

from fnsum import readers
from fnsum.facts.search import Search
from fnsum.loading import load
from fnsum.reading import SkimmedPage
from fnsum.settings import Limits
from fnsum.survey import PageSurvey

OPINION = (
    "We have audited the financial statements of Harbourlight Ferries plc for the year ended 31 "
    "December 2025. In our opinion the financial statements give a true and fair view of the "
    "state of the affairs of the company."
)
NOTICE = (
    "Notice is hereby given that the Annual General Meeting of Harbourlight Ferries plc is due."
)
FORMATS = ("pdf", "html", "text")


def document_of(data):
    return load(partial(readers.read, data), Limits(), None, skims=True)


@pytest.mark.parametrize("format_", FORMATS)
def test_the_notes_stay_in_the_text_but_are_not_laid_out(format_):
    document = document_of(long_report(format_))
    assert document.text.count("units") == 15 * 24
    assert sum("units" in unit.text for unit in document.sentences) < 8 * 24
    assert [section.kind for section in document.outline.sections][:2] == ["chair", "ceo"]
    for start, end in document.skimmed:
        assert not document.blocks_in(start, end)


@pytest.mark.parametrize("format_", FORMATS)
def test_a_doubt_deep_in_the_notes_is_found(format_):
    data = long_report(format_, ("Funding", *[POLICIES] * 2, DOUBT), *filler(6))
    assert document_of(data).skimmed
    assert summary_of(data).going_concern.text == DOUBT


@pytest.mark.parametrize("format_", FORMATS)
def test_an_opinion_and_a_review_after_the_notes_are_found(format_):
    signed = ("Responsibilities", *[POLICIES] * 3, "Moray & Skene LLP, Statutory Auditor")
    data = long_report(
        format_,
        ("Management’s Discussion and Analysis", REVIEW),
        (NOTES, POLICIES),
        *filler(6),
        ("Opinion", OPINION),
        *filler(4, seed=3),
        signed,
    )
    summary = summary_of(data)
    assert document_of(data).skimmed
    assert (summary.auditor.name, summary.auditor.opinion) == ("Moray & Skene LLP", "unmodified")
    assert "mdna" in [section.kind for section in summary.sections]


def test_a_denial_that_a_page_break_cuts_in_two_raises_no_alarm():
    head, tail = "The Directors have concluded that there is no", DOUBT.partition(" that a ")[2]
    data = long_report(
        "pdf", ("Basis", *[POLICIES] * 3, f"{POLICIES} {head}"), ("", tail, POLICIES)
    )
    assert document_of(data).skimmed
    assert summary_of(data).going_concern is None


def test_a_review_that_only_looks_like_the_notes_is_laid_out_whole():
    mention = [line(CASH_FLOW[1], 50, 700), line(f"They are explained in the {NOTES}", 50, 600)]
    more = (titled("", *paragraphs) for _, *paragraphs in filler(5, "narrative"))
    data = pdf(titled("Financial review", REVIEW), mention, *more)
    assert any(
        isinstance(part, SkimmedPage) for part in readers.read(data, Limits(), PageSurvey).parts
    )
    assert sum("units" in unit.text for unit in document_of(data).sentences) == 5 * 24


@given(st.lists(st.integers(0, 250), max_size=20))
def test_blank_lines_do_not_move_what_is_skimmed(places):
    def skimmed_words(data):
        document = document_of(data)
        return [document.text[start:end].split() for start, end in document.skimmed]

    lines = long_report("text").split(b"\n")
    spaced = [line + b"\n" * places.count(number) for number, line in enumerate(lines)]
    assert skimmed_words(b"\n".join(spaced)) == skimmed_words(b"\n".join(lines)) != []


@pytest.mark.parametrize(
    "page",
    [
        ("Strategic report", REVIEW),
        ("Management’s analysis of results", REVIEW),
        ("Finance Director’s report", REVIEW),
        ("Board", f"Morag Tarnwick, 58, is Chairman. {POLICIES}", *[POLICIES] * 2),
        ("Notice", NOTICE, *["Shares in Harbourlight Ferries plc carry one vote each."] * 5),
    ],
    ids=lambda page: page[0],
)
def test_what_follows_the_notes_gives_the_facts_of_a_whole_layout(page):
    data = long_report("html", page, (NOTES, POLICIES), *filler(5))
    skimmed, whole = summary_of(data), summary_of(data, "lead")
    assert (skimmed.company, skimmed.chair) == (whole.company, whole.chair)
    assert [each.kind for each in skimmed.sections] == [each.kind for each in whole.sections]


def test_a_skimmed_sentence_is_found_once():
    said = "The statements are presented in euros."
    page = ("Basis", POLICIES, said, "Fees are stated in the contract.", POLICIES)
    search = Search(document_of(long_report("html", page, *filler(2))))
    assert not search.places("presentedin")
    assert search.texts_with("presentedin", "statedin") == [said, page[3]]
