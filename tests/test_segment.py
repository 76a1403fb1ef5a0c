import random
import textwrap
from itertools import pairwise

import pytest
from conftest import HARBOURLIGHT, invented_sentences
from hypothesis import given
from hypothesis import strategies as st

from fnsum.document import Document
from fnsum.segment import MAX_SENTENCE_WORDS, segment


def units(text):
    document = Document(text)
    return [(unit.kind.value, document.text_of(unit)) for unit in segment(document)]


SENTENCES = [
    "Revenue rose to £1.2m (2024: £0.9m).",
    "Interest is charged at 5% p.a. on the balance.",
    "We bought Tern Haulage Ltd. and Skerry Piers plc. for approx. £2.3m in all.",
    "The seller was Longay Shipping plc.",
    "The sale was led by Dr. J. Example of the U.S. Navy.",
    "Is that enough?",
    "“We think so.”",
    "Sales grew fastest in the Middle East and in North America.",
]


@pytest.mark.parametrize("width", [38, 45, 52, 60, 75, 90, 120, 10_000])
def test_sentences_do_not_depend_on_the_wrapping(width):
    wrapped = textwrap.fill(" ".join(SENTENCES), width)
    assert units(wrapped) == [("sentence", sentence) for sentence in SENTENCES]


def test_headings_bullets_and_rows_stand_alone():
    text = (
        "Contents\n2 Chair’s statement\nFinancial review 14\nHighlights\n"
        "• Revenue up 11% to £84.6m, led by growth in\nScotland\n"
        "l Net debt halved\n•\nDividend raised by a tenth\n"
        "Operating profit 10.7 9.1\n0\n40\nOutlook\nTrading has been good so far this year.\n"
    )
    assert units(text) == [
        ("heading", "Contents"),
        ("row", "2 Chair’s statement"),
        ("row", "Financial review 14"),
        ("heading", "Highlights"),
        ("bullet", "• Revenue up 11% to £84.6m, led by growth in Scotland"),
        ("bullet", "l Net debt halved"),
        ("bullet", "• Dividend raised by a tenth"),
        ("row", "Operating profit 10.7 9.1"),
        ("row", "0"),
        ("row", "40"),
        ("heading", "Outlook"),
        ("sentence", "Trading has been good so far this year."),
    ]


@pytest.mark.parametrize(
    "edge",
    [
        "\nAcme Widgets plc Annual Report 2025 {page}\n",
        "\n{page} | Acme Widgets | Strategic report\n",
        "\nAcme Widgets plc\n{page}\nOverview\nGovernance\n",
        " Acme Widgets plc Report and Accounts 2025 {page}\n",  # joined to the page's last line
        "\nwww.acme.example.com {page} ",  # joined to the next page's first line
        "\nacme_front.indd {page} 04/04/2025 10:02 ",
        "\nPage {page} of 90\n",
        "\nOperating review continued\n",
    ],
)
def test_furniture_is_cut_out_even_in_mid_sentence(edge):
    sentences = invented_sentences(random.Random(3), 120, "narrative")
    lines = textwrap.wrap(" ".join(sentences), 60)
    pages = ["\n".join(lines[first : first + 14]) for first in range(0, len(lines), 14)]
    text = "".join(page + edge.format(page=number) for number, page in enumerate(pages, 2))
    assert [content for _, content in units(text)] == sentences


def test_a_sentence_may_mention_the_report():
    mentions = [
        "More is said in the\nAnnual Report 2025\nand on our website.",
        "Demand for the new range has continued\nto grow.",
    ]
    found = [content for _, content in units("\n".join([HARBOURLIGHT.read_text(), *mentions]))]
    assert found[-2:] == [" ".join(mention.split()) for mention in mentions]


def test_blank_lines_and_trailing_spaces_change_nothing():
    text = HARBOURLIGHT.read_text(encoding="utf-8")
    assert units(text.replace("\n", "  \n\n")) == units(text)


PIECES = (
    "The the plc. p.a. £1.2m 12 2025 . • - ( ) Report Annual continued www.a.com x.indd é \ufffd"
)
messy_text = st.lists(
    st.sampled_from([*PIECES.split(), " ", " ", " ", "\n", "\n", "\f", "\xa0", "\u2028"]),
    max_size=300,
).map("".join)


@given(messy_text | st.text() | messy_text.map(lambda text: f"{text}\n" * 6))
def test_units_are_ordered_spans_of_whole_words(text):
    found = segment(Document(text))
    spans = [span for unit in found for span in unit.spans]
    assert all(before[1] < after[0] for before, after in pairwise(spans))
    for start, end in spans:
        assert text[start:end] == text[start:end].strip() != ""
        assert not text[:start][-1:].strip()
        assert not text[end:][:1].strip()
    for unit in found:
        assert 0 < unit.words == len(Document(text).text_of(unit).split()) <= MAX_SENTENCE_WORDS


def test_text_without_stops_is_cut_into_usable_pieces():
    found = segment(Document("word " * 1000))
    assert [unit.words for unit in found] == [MAX_SENTENCE_WORDS] * 8 + [40]
