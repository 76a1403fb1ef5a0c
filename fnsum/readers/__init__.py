"""Bytes in, a Document out."""

import re
from pathlib import Path

from fnsum.document import Document
from fnsum.errors import ReportError, Status
from fnsum.readers.text import decode, text_document

_OTHER_FORMATS = {
    "a PDF": re.compile(rb"\s*%PDF-"),
    "a zip archive or an Office document": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "a rich-text document": re.compile(rb"\{\\rtf"),
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|!--|sec-document|document)", re.IGNORECASE)
_REMEDY = "Save the report as plain text and try that."


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        check_size(path.stat().st_size, max_bytes)
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)  # a pipe or device has no size to check first
    except OSError as error:
        raise ReportError(Status.ERROR, f"Cannot read the file: {error.strerror}.") from error
    check_size(len(data), max_bytes)
    return data


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise ReportError(
            Status.TOO_LARGE,
            f"The report is over the limit of {max_bytes:,} bytes. "
            "Split it, or raise max_bytes in a --config file.",
        )


def read_document(data: bytes) -> Document:
    for name, signature in _OTHER_FORMATS.items():
        if signature.match(data):
            raise ReportError(Status.UNSUPPORTED_FORMAT, f"This is {name}. {_REMEDY}")
    text = decode(data)
    if _MARKUP.match(text):
        raise ReportError(Status.UNSUPPORTED_FORMAT, f"This is HTML or XML. {_REMEDY}")
    return text_document(text)
