"""What the workers do for a nightly run: hash the new files, then summarise the new contents."""

import hashlib
from dataclasses import asdict

from fnsum.document import Summary
from fnsum.errors import ReportError
from fnsum.nightly.inbox import Filing
from fnsum.pipeline import Summarizer
from fnsum.settings import Limits
from fnsum.store import Row


def content_hash(limits: Limits, filing: Filing) -> str | None:
    try:
        return hashlib.sha256(filing.read(limits)).hexdigest()
    except ReportError:
        return None


def summarize_filing(summarizer: Summarizer, filing: Filing) -> Row:
    try:
        summary = summarizer.summarize_bytes(filing.read(summarizer.settings.limits))
    except ReportError as error:
        summary = summarizer.failure(error.detail, error.status)
    provenance = {"path": filing.path, "recipe": summarizer.recipe, "stamp": filing.stamp}
    return _row(summary) | provenance


def _row(summary: Summary) -> Row:
    return summary.to_record() | {"source": summary.source and asdict(summary.source)}
