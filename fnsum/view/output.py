"""Where summaries go: a stream, one file of JSON Lines or CSV, or a file for each report."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from fnsum.errors import FnsumError, Status
from fnsum.files import read_regular
from fnsum.record import Record
from fnsum.view import html
from fnsum.view.file_names import file_names
from fnsum.view.folder import OutFolder
from fnsum.view.printable import one_line
from fnsum.view.site import Site
from fnsum.view.spreadsheet import start_csv
from fnsum.view.text import for_terminal, paragraphs

Write = Callable[[Path, Record], None]

_ONE_FILE = {"json": "summaries.jsonl", "csv": "summaries.csv"}
RENDERERS: dict[str, Callable[[Record], str]] = {
    "text": paragraphs,
    "fns": lambda summary: summary.text,
    "json": lambda summary: json.dumps(summary.to_record()),
    "html": html.page,
}


@contextmanager
def open_output(
    format_: str,
    out: Path | None,
    reports: list[Path],
    method: str,
    stream: TextIO,
    copy_originals: bool = True,
) -> Iterator[Write]:
    if out is None:
        if format_ == "html" and len(reports) > 1:
            raise FnsumError("Several reports make several pages. Add --out DIR.")
        yield _writer(format_, stream, len(reports) > 1)
        return
    if format_ in _ONE_FILE:
        with OutFolder(out).writing_text(_ONE_FILE[format_]) as file:
            yield _writer(format_, file, False)
        return
    names = file_names(reports, out, f"_{method}.{'html' if format_ == 'html' else 'txt'}")
    folder = OutFolder(out)
    folder.claim(names.values())
    if format_ == "html":
        yield from _pages_and_digest(folder, names, copy_originals)
    else:
        yield partial(_to_file, format_, folder, names)


def _writer(format_: str, stream: TextIO, titled: bool) -> Write:
    if format_ != "csv":
        return partial(_to_stream, format_, stream, titled)
    write = start_csv(stream)
    return lambda _report, summary: write(summary)


def _pages_and_digest(folder: OutFolder, names: dict[Path, str], copies: bool) -> Iterator[Write]:
    files: dict[str | None, Path] = {}  # a record's path has lost any byte that is not Unicode
    site = Site.in_folder(folder, (lambda path: read_regular(files[path])) if copies else None)

    def write(report: Path, summary: Record) -> None:
        files[summary.path] = report
        site.add(names[report], summary)
        if summary.status is not Status.OK:
            _to_file("html", folder, names, report, summary)

    yield write
    site.finish()


def _to_stream(format_: str, stream: TextIO, titled: bool, _report: Path, summary: Record) -> None:
    if format_ != "json" and summary.status is not Status.OK:
        return
    if format_ == "text" and stream.isatty():
        stream.write(f"{for_terminal(summary)}\n")
    elif titled and format_ != "json":
        stream.write(f"==> {one_line(summary.path)} <==\n{RENDERERS[format_](summary)}\n\n")
    else:
        stream.write(f"{RENDERERS[format_](summary)}\n")


def _to_file(
    format_: str, folder: OutFolder, names: dict[Path, str], report: Path, summary: Record
) -> None:
    if summary.status is Status.OK:
        folder.write(names[report], f"{RENDERERS[format_](summary)}\n".encode())
    elif summary.sha256:  # the report was read, and an earlier one's summary must not pass for its
        folder.remove(names[report])
