"""Where summaries go: a stream, one file of JSON Lines or CSV, or a file for each report."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from fnsum.errors import FnsumError, Status
from fnsum.files import read_regular
from fnsum.inputs import STANDARD_INPUT
from fnsum.record import Record
from fnsum.view import html
from fnsum.view.folder import OutFolder
from fnsum.view.paths import told_apart
from fnsum.view.site import Site
from fnsum.view.spreadsheet import start_csv
from fnsum.view.text import for_terminal, paragraphs
from fnsum.view.words import one_line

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
    form: str,
    out: Path | None,
    reports: list[Path],
    method: str,
    stream: TextIO,
    copy_originals: bool = True,
) -> Iterator[Write]:
    if out is None:
        if form == "html" and len(reports) > 1:
            raise FnsumError("Several reports make several pages. Add --out DIR.")
        yield _writer(form, stream, len(reports) > 1)
        return
    if form in _ONE_FILE:
        with OutFolder(out).writing_text(_ONE_FILE[form]) as file:
            yield _writer(form, file, False)
        return
    names = file_names(reports, out, f"_{method}.{'html' if form == 'html' else 'txt'}")
    folder = OutFolder(out)
    folder.claim(names.values())
    if form == "html":
        yield from _pages_and_digest(folder, names, copy_originals)
    else:
        yield partial(_to_file, form, folder, names)


def _writer(form: str, stream: TextIO, titled: bool) -> Write:
    if form != "csv":
        return partial(_to_stream, form, stream, titled)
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


def _to_stream(form: str, stream: TextIO, titled: bool, _report: Path, summary: Record) -> None:
    if form != "json" and summary.status is not Status.OK:
        return
    if form == "text" and stream.isatty():
        stream.write(f"{for_terminal(summary)}\n")
    elif titled and form != "json":
        stream.write(f"==> {one_line(summary.path)} <==\n{RENDERERS[form](summary)}\n\n")
    else:
        stream.write(f"{RENDERERS[form](summary)}\n")


def _to_file(
    form: str, folder: OutFolder, names: dict[Path, str], report: Path, summary: Record
) -> None:
    if summary.status is Status.OK:
        folder.write(names[report], f"{RENDERERS[form](summary)}\n".encode())
    elif summary.sha256:  # the report was read, and an earlier one's summary must not pass for its
        folder.remove(names[report])


def file_names(reports: list[Path], out: Path, ending: str) -> dict[Path, str]:
    """<stem><ending> for each report. Reports that share a stem are told apart by their folders."""
    stems = Counter(report.stem.casefold() for report in reports)
    shared = [report for report in reports if stems[report.stem.casefold()] > 1]
    names = {report: "stdin" if report == STANDARD_INPUT else report.stem for report in reports}
    if shared and ending.endswith(".html"):  # pages are sent on, so they tell as little as they can
        short = told_apart(map(os.path.abspath, shared))
        names |= {path: short[os.path.abspath(path)].replace("/", "-") for path in shared}
    elif shared:
        root = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in shared])
        names |= {path: os.path.relpath(path, root).replace(os.sep, "-") for path in shared}
    targets = {report: out / f"{name}{ending}" for report, name in names.items()}

    taken = {os.path.realpath(report).casefold(): report for report in reports}
    for report, target in targets.items():
        other = taken.setdefault(os.path.realpath(target).casefold(), report)
        if other is not report:
            raise FnsumError(
                f"The summary of {report} would overwrite {other} or its summary. "
                "Give --out a folder of its own, or rename one of them."
            )
    return {report: target.name for report, target in targets.items()}
