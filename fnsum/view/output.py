"""Where summaries go: a stream, one file of JSON Lines, or a file for each report."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from fnsum.document import Summary
from fnsum.errors import FnsumError, Status
from fnsum.files import replacing, write_atomically
from fnsum.view import html
from fnsum.view.text import for_terminal, one_line, paragraphs

Write = Callable[[Path, Summary], None]

RENDERERS: dict[str, Callable[[Summary], str]] = {
    "text": paragraphs,
    "fns": lambda summary: summary.text,
    "json": lambda summary: json.dumps(summary.to_record()),
    "html": html.page,
}


@contextmanager
def open_output(
    form: str, out: Path | None, reports: list[Path], method: str, stream: TextIO
) -> Iterator[Write]:
    if out is None:
        if form == "html" and len(reports) > 1:
            raise FnsumError("Several reports make several pages. Add --out DIR.")
        yield partial(_to_stream, form, stream, len(reports) > 1)
        return
    out.mkdir(parents=True, exist_ok=True)
    if form == "json":
        with replacing(out / "summaries.jsonl") as file, file.open("w", encoding="utf-8") as lines:
            yield partial(_to_stream, form, lines, False)
    elif form == "html":
        yield from _pages_and_digest(out, reports, method)
    else:
        yield partial(_to_file, form, file_names(reports, out, f"_{method}.txt"))


def _pages_and_digest(out: Path, reports: list[Path], method: str) -> Iterator[Write]:
    index = out / "index.html"
    if index.exists() and any(report.exists() and index.samefile(report) for report in reports):
        raise FnsumError(f"The digest would overwrite {index}. Give --out a folder of its own.")
    targets = file_names(reports, out, f"_{method}.html")
    entries = []

    def write(report: Path, summary: Summary) -> None:
        _to_file("html", targets, report, summary)
        entries.append(html.entry_of(summary, targets[report].name))

    yield write
    write_atomically(index, html.digest(entries).encode())


def _to_stream(form: str, stream: TextIO, titled: bool, _report: Path, summary: Summary) -> None:
    if form != "json" and summary.status is not Status.OK:
        return
    if form == "text" and stream.isatty():
        stream.write(f"{for_terminal(summary)}\n")
    elif titled and form != "json":
        stream.write(f"==> {one_line(summary.path)} <==\n{RENDERERS[form](summary)}\n\n")
    else:
        stream.write(f"{RENDERERS[form](summary)}\n")


def _to_file(form: str, targets: dict[Path, Path], report: Path, summary: Summary) -> None:
    if summary.status is Status.OK:
        write_atomically(targets[report], f"{RENDERERS[form](summary)}\n".encode())
    else:  # an earlier run's summary must not pass for this one's
        targets[report].unlink(missing_ok=True)


def file_names(reports: list[Path], out: Path, ending: str) -> dict[Path, Path]:
    """<stem><ending> for each report. Reports that share a stem are told apart by their folders."""
    stems = Counter(report.stem.casefold() for report in reports)
    shared = [report for report in reports if stems[report.stem.casefold()] > 1]
    names = {report: report.stem for report in reports}
    if shared:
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
    return targets
