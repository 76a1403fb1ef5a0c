import textwrap

import pytest
from documents import DOUBT

from fnsum.document import Document
from fnsum.facts import find_facts

ABILITY = "the ability of the Group to continue as a going concern."


def facts(text):
    return find_facts(Document(text))


@pytest.mark.parametrize(
    "sentence",
    [
        DOUBT,
        f"Our recurring losses raise substantial doubt about {ABILITY}",
        f"A new loan cannot be certain, and this represents a material uncertainty over {ABILITY}",
        f"No loan may be agreed, and this represents a material uncertainty over {ABILITY}",
    ],
)
def test_stated_doubt_is_found_as_a_whole_sentence(sentence):
    text = f"We lost money.\nGoing concern\n{textwrap.fill(sentence, 40)}\nWe hope for better."
    assert facts(text).going_concern.text.removeprefix("Going concern ") == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        f"There are no material uncertainties that may cast significant doubt on {ABILITY}",
        f"We have not identified a material uncertainty that may cast doubt on {ABILITY}",
        f"This does not give rise to a material uncertainty about {ABILITY}",
        f"We conclude on whether a material uncertainty exists that casts doubt on {ABILITY}",
        f"If we conclude that a material uncertainty exists about {ABILITY[:-1]}, we say so.",
        f"We must tell you if there is an undisclosed material uncertainty over {ABILITY}",
        f"We are required to report where a material uncertainty exists over {ABILITY}",
        "We looked for material uncertainties, and there are none that affect going concern.",
        f"W e ha v e not identified an y ma terial uncer tainties tha t cast doubt on {ABILITY}",
        "Signs that a borrower may default include that there is significant doubt that it is a "
        "going concern.",
        f"Last year the auditor found that a material uncertainty existed over {ABILITY}",
        f"These plans alleviate the conditions that raised substantial doubt about {ABILITY}",
        "A material uncertainty exists over the value of the licence.",
    ],
)
def test_denials_and_boilerplate_are_not_doubt(sentence):
    assert facts(f"{textwrap.fill(sentence, 40)}\nWe are a going concern.").going_concern is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Report for the year ended 31st March 2025", "2025-03-31"),
        ("FOR THE 52 WEEKS ENDED SEPTEMBER 28, 2024", "2024-09-28"),
        ("year ended 30 June 2024, year ended 30 June 2025. " * 3, "2025-06-30"),
        ("year ended 30 June 2025. " * 5 + "year ending 30 June 2026", "2025-06-30"),
        ("The lease ended 30 June 2025.", None),
        ("For the year ended 03/04/2025", None),
        ("For the year ended 31 February 2025", None),
    ],
)
def test_the_period_is_read_or_left_unknown(text, expected):
    assert facts(text).period_end == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tern Haulage Limited\nAnnual Report 2025", "Tern Haulage Limited"),
        ("Annual Report 2025 Skerry Piers plc\nWelcome", "Skerry Piers plc"),
        (
            "Skerry did well.\nAuditor’s report to the members of\nSkerry Piers plc\n",
            "Skerry Piers plc",
        ),
        (
            "Skerry did well. " + "We own Tern AG. " * 6 + "Report to the members of Skerry plc\n",
            "Skerry plc",
        ),
        ("We had a good year. " * 30 + "Our bank is Longay Bank plc.", None),
        ("We bought Tern Haulage Limited in May.", None),
    ],
)
def test_the_company_is_read_or_left_unknown(text, expected):
    assert facts(text).company == expected
