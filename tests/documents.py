"""Small real PDFs and packages, made for the tests."""

import io
import textwrap
import zipfile

from reportlab.pdfgen.canvas import Canvas

CHAIR = (
    "I am pleased to report a year in which we carried more people than at any time in our "
    "history. Revenue rose by 11% to £84.6m and profit before tax rose by 24% to £9.3m. The "
    "improvement came from fuller ships rather than higher fares, which we held below inflation "
    "for the third year running. Our first battery ferry entered service in May. She has used a "
    "third less energy than we budgeted, and islanders tell us that they no longer hear the first "
    "sailing of the day. The Board expects further progress in the coming year."
)
CEO = (
    "We set out this year to sail on time, to fill the quiet sailings and to begin replacing our "
    "oldest ships. Our new booking system lets us price each sailing separately, and cheaper "
    "midweek tickets drew visitors away from crowded Saturdays. Salmon and whisky remain our "
    "largest cargoes, and both grew. Qualified engineers remain hard to find, so we have doubled "
    "our cadet intake to twelve a year. We have fixed the price of most of the fuel that we will "
    "need, at a level slightly below the price that we paid this year."
)
DOUBT = (
    "These conditions indicate that a material uncertainty exists which may cast significant "
    "doubt on the ability of the Group to continue as a going concern."
)


def line(text, x, y, size=10, font="Helvetica"):
    def draw(canvas):
        canvas.setFont(font, size)
        canvas.drawString(x, y, text)

    return draw


def column(text, x, y, width=48, **type):
    return [line(row, x, y - 13 * n, **type) for n, row in enumerate(textwrap.wrap(text, width))]


def heading(text, y=740):
    return line(text, 50, y, 22, "Helvetica-Bold")


def pdf(*pages, **options):
    """Each page is a list of drawing steps."""
    data = io.BytesIO()
    canvas = Canvas(data, invariant=True, **options)
    for steps in pages:
        for step in steps:
            step(canvas)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def annual_report(**options):
    """Headings are drawn after their text, and every page has a header and a number."""
    pages = [
        [heading("Harbourlight Ferries plc"), line("For the year ended 31 December 2025", 50, 700)],
        [
            *(line("£84.6m", 50, 660, 30), line("£9.3m", 300, 660, 30)),
            *(line("Revenue (2024: £76.2m)", 50, 642), line("Profit before tax", 300, 642)),
            line("• Passenger journeys passed three million for the first time", 50, 580),
            heading("Highlights"),
        ],
        [*column(CHAIR, 50, 700), heading("Chair’s statement")],
        [*column(CEO, 50, 700), heading("Chief Executive’s review")],
        [
            *column(f"The Directors present their report. {DOUBT}", 50, 700),
            heading("Directors’ report"),
        ],
    ]
    for number, page in enumerate(pages[1:], 2):
        page += [
            line("Harbourlight Ferries plc Annual Report", 50, 815, 8),
            line(f"{number}", 540, 25),
        ]
    return pdf(*pages, **options)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in files.items():
            package.writestr(name, content)
    return data.getvalue()
