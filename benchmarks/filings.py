"""How well real filings are read. It writes its table into docs/filings.md.

Usage: filings.py FILINGS CORPUS

FILINGS holds the files with their labels, SOURCES.tsv and SECTIONS.tsv.
"""

import csv
import sys
import time
from collections import defaultdict
from pathlib import Path

import pypdfium2
from pages import machine, replace_block, table

from fnsum.document import Document, Section, Summary
from fnsum.facts.going_concern import find_going_concern
from fnsum.methods import build_method
from fnsum.pipeline import Summarizer
from fnsum.readers import read_file
from fnsum.segment.words import letters_of
from fnsum.text import decode, normalise

Label = dict[str, str]


def labels_in(path: Path) -> list[Label]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def is_the_section(section: Section, label: Label) -> bool:
    if section.kind != label["kind"]:
        return False
    if label["first_page"]:
        return section.first_page == int(label["first_page"])
    return letters_of(section.heading or "") == letters_of(label["heading"])


def labelled_span(document: Document, label: Label) -> tuple[int, int]:
    """From the labelled heading through the labelled last words, or else to their pages' edges."""
    turns = (*document.page_starts, len(document.text))
    start, end = turns[int(label["first_page"]) - 1], turns[int(label["last_page"])]
    text = document.text[start:end].lower().replace("\n", " ")
    first, last = text.find(label["heading"].lower()), text.rfind(label["last_words"].lower())
    return start + max(first, 0), start + last + len(label["last_words"]) if last >= 0 else end


def words_from_sections(document: Document, summary: Summary, labels: list[Label]) -> float | None:
    spans = [labelled_span(document, label) for label in labels]
    if sum(len(document.text[start:end].split()) for start, end in spans) < 1000:
        return None
    inside = (p for p in summary.passages if any(start <= p.start < end for start, end in spans))
    return sum(len(passage.text.split()) for passage in inside) / summary.words


def time_against_plain_text(summarizer: Summarizer, path: Path, document: Document) -> float:
    """Wall time, since the parser is another process. Each side is the best of three."""
    method = build_method(summarizer.method, summarizer.model, summarizer.settings)

    def plain() -> None:
        with pypdfium2.PdfDocument(path) as pdf:
            for page in pdf:
                page.get_textpage().get_text_range()

    best = []
    for step in (lambda: summarizer.summarize(path), plain, lambda: method.rank(document, 1000)):
        times = []
        for _ in range(3):
            started = time.perf_counter()
            step()
            times.append(time.perf_counter() - started)
        best.append(min(times))
    return (best[0] - best[2]) / best[1]


def going_concern_rows(corpus: Path) -> list[list[str]]:
    found = stated = right = 0
    labels = labels_in(Path(__file__).with_name("going_concern_labels.tsv"))
    for label in labels:
        path = corpus / label["split"] / "annual_reports" / f"{label['report']}.txt"
        is_found = bool(find_going_concern(Document(normalise(decode(path.read_bytes())))))
        found += is_found
        stated += label["doubt"] == "yes"
        right += is_found and label["doubt"] == "yes"
    return [
        [f"going concern in {len(labels)} corpus reports: precision", f"{right} of {found}", "95%"],
        [f"going concern in {len(labels)} corpus reports: recall", f"{right} of {stated}", "90%"],
    ]


def main(folder: Path, corpus: Path) -> None:
    summarizer = Summarizer.create()
    checks: dict[str, list[bool]] = defaultdict(list)
    shares, ratios, seconds = [], [], []
    for label in labels_in(folder / "SOURCES.tsv"):
        path = folder / label["file"]
        started = time.perf_counter()
        summary = summarizer.summarize(path)
        seconds.append(time.perf_counter() - started)
        checks["status"].append(summary.status == label["expected_status"])
        if summary.status != "ok":
            continue
        checks["facts"] += [
            letters_of(summary.company or "") == letters_of(label["company"]),
            summary.period_end == label["period_end"],
            bool(summary.going_concern) == (label["going_concern_doubt"] == "yes"),
        ]
        own = [row for row in labels_in(folder / "SECTIONS.tsv") if row["file"] == label["file"]]
        checks["sections"] += [
            any(is_the_section(s, row) for s in summary.sections or ()) for row in own
        ]
        if label["format"] == "pdf":
            document = read_file(path, summarizer.settings.limits)
            if (share := words_from_sections(document, summary, own)) is not None:
                shares.append(share)
            if int(label["pages"]) >= 100:
                ratios.append(time_against_plain_text(summarizer, path, document))
    counts = {name: f"{sum(each)} of {len(each)}" for name, each in checks.items()}
    spread = f"mean {sum(shares) / len(shares):.0%}, least {min(shares):.0%}, in {len(shares)} PDFs"
    rows = [
        ["statuses right", counts["status"], "all"],
        ["company, period and going concern right", counts["facts"], "95%"],
        ["labelled sections found", counts["sections"], "90%"],
        ["summary words from labelled sections", spread, "85%"],
        *going_concern_rows(corpus),
        [
            "reading a PDF of 100 pages or more, against PDFium's plain text",
            ", ".join(f"{ratio:.1f}×" for ratio in ratios),
            "2×",
        ],
        ["mean time for a filing", f"{sum(seconds) / len(seconds):.1f} s", ""],
    ]
    content = f"{table(['measure', 'result', 'target'], rows)}\n\nTimed on {machine()}."
    replace_block("filings.md", "figures", content)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
