"""Two years side by side, as text."""

from fnsum.comparison import Comparison
from fnsum.record import FIGURE_NAMES, Figure, Record
from fnsum.view.cautions import cautions, cited
from fnsum.view.changes import described
from fnsum.view.figures import amount, change
from fnsum.view.printable import one_line, table


def comparison_text(comparison: Comparison) -> str:
    old, new = comparison.old, comparison.new
    years = _year(old, "old"), _year(new, "new")
    outlooks = [
        f"Outlook, {year}: {cited(record.outlook.text, record.outlook.page)}"
        for year, record in zip(years, (old, new), strict=True)
        if record.outlook
    ]
    rows = [_row(*pair) for pair in comparison.figures]
    figures = table(["Key figures", years[0], "", years[1], "", "change"], rows)
    title = f"{new.company or one_line(new.path)}: {years[0]} to {years[1]}"
    notes = [f"Note on the old report: {old.detail}"] * bool(old.detail)
    parts = [title, *cautions(new), *notes, *[figures] * bool(rows), changes_text(comparison)]
    return "\n\n".join([*parts, *outlooks])


def changes_text(comparison: Comparison) -> str:
    lines = [
        f"- {each.title}: {cited(each.text, each.change.page, 'old report, ' * each.in_old_report)}"
        for each in described(comparison)
    ]
    since = f"since {_year(comparison.old, 'the old report')}"
    return "\n".join([f"What changed {since}", *lines]) if lines else f"No change found {since}."


def _year(record: Record, otherwise: str) -> str:
    return record.period_end or otherwise


def _row(old: Figure | None, new: Figure | None) -> list[str]:
    """The change is on the new report's own comparative, so it is like for like."""
    given = [figure for figure in (old, new) if figure]
    size = max(abs(figure.value) for figure in given)
    row = [FIGURE_NAMES[given[0].name]]
    for figure in (old, new):
        page = f"p. {figure.page}" if figure and figure.page else ""
        row += [amount(figure.value, figure, size) if figure else "", page]
    return [*row, change(new) if new else ""]
