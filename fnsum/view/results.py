"""A store's records as text, JSON Lines, CSV or a digest with its pages."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TextIO

from fnsum.comparison import Comparison
from fnsum.errors import Status
from fnsum.record import Record
from fnsum.shapes import to_plain
from fnsum.view.cautions import cautions
from fnsum.view.changes import described
from fnsum.view.comparison import changes_text
from fnsum.view.digest import digest, row_of
from fnsum.view.folder import OutFolder
from fnsum.view.originals import Read
from fnsum.view.printable import one_line
from fnsum.view.site import Site
from fnsum.view.spreadsheet import start_csv
from fnsum.view.text import for_terminal, paragraphs

log = logging.getLogger(__name__)

Row = dict[str, Any]
Comparer = Callable[[Record], Comparison | None]  # with the year before, if that is stored

_FILES = {"text": "results.txt", "json": "results.jsonl", "csv": "results.csv"}


def write_results(
    rows: Iterable[Row],
    comparison_of: Comparer,
    format_: str,
    out: Path | None,
    stream: TextIO,
    read: Read | None = None,
) -> None:
    """`read` fetches the originals for a folder of pages."""
    summaries = map(Record.from_record, rows)
    if format_ == "html" and out:
        site = Site.in_folder(OutFolder(out), read)
        write_digest(((s, None) for s in summaries), comparison_of, site)
    elif format_ == "html":
        entries = [row_of(s, comparison=comparison_of(s)) for s in summaries]
        stream.write(digest(entries, has_pages=False))
        log.warning("This is the digest alone. For each filing's summary too, add --out DIR.")
    elif out:
        with OutFolder(out).writing_text(_FILES[format_]) as to:
            write_results(rows, comparison_of, format_, None, to)
    else:
        {"text": _as_text, "json": _as_json, "csv": _as_csv}[format_](rows, comparison_of, stream)


def write_digest(
    summaries: Iterable[tuple[Record, str | None]], comparison_of: Comparer, site: Site
) -> None:
    """Each summary comes with the reason that a nightly run stored it, if that is to be shown.

    A page is named by its path's hash, so that no name can steer where it is written.
    """
    for summary, change in summaries:
        name = f"pages/{hashlib.sha256(str(summary.path).encode()).hexdigest()[:16]}.html"
        site.add(name, summary, change, comparison_of(summary))
    site.finish()


def _as_text(rows: Iterable[Row], comparison_of: Comparer, stream: TextIO) -> None:
    for summary in map(Record.from_record, rows):
        if summary.status is not Status.OK:
            body = "\n".join([f"{summary.status}: {one_line(summary.detail)}", *cautions(summary)])
        else:
            body = for_terminal(summary) if stream.isatty() else paragraphs(summary)
        if comparison := comparison_of(summary):
            body += f"\n\n{changes_text(comparison)}"
        stream.write(f"==> {one_line(summary.path)} <==\n{body}\n\n")


def _as_json(rows: Iterable[Row], comparison_of: Comparer, stream: TextIO) -> None:
    for row in rows:
        summary = Record.from_record(row)
        comparison = comparison_of(summary)
        record = summary.to_record() | {
            "stored_at": row["stored_at"].isoformat(),
            "compared_with": comparison and comparison.old.path,
            "changes": comparison and to_plain(comparison.changes),
        }
        stream.write(f"{json.dumps(record)}\n")


def _as_csv(rows: Iterable[Row], comparison_of: Comparer, stream: TextIO) -> None:
    write = start_csv(stream, "stored_at", "changes")
    for row in rows:
        summary = Record.from_record(row)
        comparison = comparison_of(summary)
        changes = [f"{c.title}: {c.text}" for c in described(comparison)] if comparison else []
        write(summary, row["stored_at"].isoformat(timespec="seconds"), " | ".join(changes))
