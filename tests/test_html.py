import textwrap

import pytest
from conftest import read, summary_of
from documents import CEO, CHAIR, zipped

from fnsum.errors import ReportError

REPORT = f"""<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title/>
<style>.big {{ font-size: 20pt; font-weight: bold }}</style></head><body>
<div style="display:none"><ix:header><ix:resources>
<xbrli:context id="now"><xbrli:period>
<xbrli:endDate>2025-12-31</xbrli:endDate></xbrli:period></xbrli:context>
<xbrli:context id="then"><xbrli:period>
<xbrli:endDate>2024-12-31</xbrli:endDate></xbrli:period></xbrli:context>
</ix:resources></ix:header></div>
<p><ix:nonNumeric name="ifrs-full:NameOfReportingEntityOrOtherMeansOfIdentification"
contextRef="now">Harbour<span>light</span> Ferries</ix:nonNumeric></p>
<div class="big">Chair’s statement</div><p>{CHAIR}</p>
<div class="big">Investment Manager’s Report</div><p>{CEO}</p>
<div class="big">Accounts</div><table><tr><td>Revenue</td>
<td><ix:nonFraction name="ifrs-full:Revenue" contextRef="now">84.6</ix:nonFraction></td>
<td><ix:nonFraction name="ifrs-full:Revenue" contextRef="then">76.2</ix:nonFraction></td>
</tr></table></body></html>"""


def lines(html):
    return read(html.encode()).text.splitlines()


@pytest.mark.parametrize(
    "data",
    [
        REPORT.encode(),
        REPORT.encode("utf-8-sig"),
        REPORT.replace("UTF-8", "UTF-16").encode("utf-16"),
        REPORT.replace("UTF-8", "windows-1252").replace("\n", "\r\n").encode("windows-1252"),
        zipped({"top/META-INF/reportPackage.json": "{}", "top/reports/report.xhtml": REPORT}),
    ],
    ids=["utf-8", "bom", "utf-16", "windows", "package"],
)
def test_inline_xbrl_gives_sections_company_and_period(data):
    summary = summary_of(data)
    assert [section.kind for section in summary.sections] == ["chair", "manager"]
    assert (summary.company, summary.period_end) == ("Harbourlight Ferries", "2025-12-31")
    assert f"Chair’s statement\n{CHAIR}\nInvestment Manager’s Report\n{CEO}" in summary.text
    assert {passage.page for passage in summary.passages} == {None}


def test_a_package_may_hold_its_report_in_several_files():
    files = {f"top/reports/set/{n}.xhtml": f"<p>{text}</p>" for n, text in enumerate((CHAIR, CEO))}
    assert read(zipped(files)).text.splitlines() == [CHAIR, CEO]


def test_inline_tags_add_no_space():
    html = "<p>The pro<span class='_'></span>fit was <span>26</span><span>1.3</span>m.</p>"
    assert lines(html) == ["The profit was 261.3m."]


def test_lists_rows_and_unseen_text():
    html = (
        "<html><script>var a</script><ul><li><p>Sales rose.</p></li></ul><p hidden>No.</p>"
        "<table><tr><td><p>Sales</p></td><td>$</td><td>9</td><td>(2</td><td>)%</td></tr></table>"
    )
    assert lines(html) == ["• Sales rose.", "Sales $9 (2)%"]


def test_both_paragraphs_around_a_huge_inline_image_are_read():
    image = f'<img src="data:image/png;base64,{"A" * 20_000_000}"/>'
    assert lines(f"<p>{CHAIR}</p>{image}<p>{CEO}</p>") == [CHAIR, CEO]


def test_a_page_converted_from_a_pdf_is_read_as_wrapped_text():
    html = "".join(f"<div class='t'>{row}</div>" for row in textwrap.wrap(CHAIR, 50))
    assert summary_of(html.encode()).text.split() == CHAIR.split()


def test_no_entity_is_resolved(tmp_path):
    (tmp_path / "secret").write_text("swordfish")
    declared = f'<!ENTITY a SYSTEM "{(tmp_path / "secret").as_uri()}"><!ENTITY b "&a;&a;">'
    text = read(
        f'<?xml version="1.0"?><!DOCTYPE html [{declared}]><p>{CHAIR} &b;</p>'.encode()
    ).text
    assert CHAIR in text
    assert "swordfish" not in text


@pytest.mark.parametrize(
    ("data", "limits", "cause"),
    [
        (b"<div>" * 100_000 + b"Deep.", {}, "levels of nesting"),
        (zipped({"top/reports/a.xhtml": " " * 50_000}), {"bytes": 10_000}, "10,000 bytes"),
        (REPORT.encode(), {"characters": 500}, "500 characters"),
    ],
    ids=["nesting", "unpacked", "characters"],
)
def test_limits(data, limits, cause):
    with pytest.raises(ReportError, match=cause) as refusal:
        read(data, **limits)
    assert refusal.value.status == "too_large"


BUSINESS = "The Company builds harbour cranes and leases them to ports on three continents."
LATER = "The Company also repairs cranes that were built by others."
RESULTS = "Net sales increased 8% to $410 million due to higher demand in Asia."
RISK = "A fall in world trade could harm the business of the Company."


def ten_k(discussion):
    items = [
        "Item 1. Business",
        "Item 1A. Risk Factors",
        "Item 7. Management’s Discussion",
        "Item 8. Accounts",
    ]
    paragraphs = [
        "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
        "FORM 10-K",
        "For the fiscal year ended June 30, 2025",
        "Longreach Cranes, Inc.",
        "(Exact name of registrant as specified in its charter)",
        *(f"{item} {page}" for page, item in enumerate(items, 3)),
        *(items[0], "This report contains forward-looking statements about our plans.", BUSINESS),
        *(
            "Trade is among the matters that are discussed in",
            "Item 1A. Risk Factors of this report.",
        ),
        *(LATER, items[1], RISK, items[2], discussion, items[3], "The accounts follow this page."),
    ]
    return "\n".join(paragraphs)


@pytest.mark.parametrize("method", ["narrative", "muse", "lexrank", "dpp-all"])
@pytest.mark.parametrize("as_html", [True, False])
def test_a_10_k_is_summarised_from_its_business_and_its_discussion(method, as_html):
    text = ten_k(RESULTS)
    data = "".join(f"<p>{row}</p>" for row in text.splitlines()) if as_html else text
    summary = summary_of(data.encode(), method, 62)
    assert [(section.kind, section.heading) for section in summary.sections] == [
        ("business", "Item 1. Business"),
        ("mdna", "Item 7. Management’s Discussion"),
    ]
    assert all(sentence in summary.text for sentence in (BUSINESS, LATER, RESULTS))
    assert RISK not in summary.text
    assert "forward-looking" not in summary.text
    assert (summary.company, summary.period_end) == ("Longreach Cranes, Inc.", "2025-06-30")


def test_an_item_7_that_only_points_to_an_exhibit_is_not_passed_off():
    pointer = "The discussion is in our Annual Report and is incorporated herein by reference."
    summary = summary_of(ten_k(pointer).encode())
    assert "Item 7 only points to another document" in summary.detail
    assert {passage.section for passage in summary.passages} == {"business"}
