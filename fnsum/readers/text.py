"""Plain text, as people save it."""

import re

from fnsum.document import Document
from fnsum.errors import ReportError, Status

# PDF extraction leaves NUL and other control codes where it met a glyph it could not name.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    # User encodings are tried after the byte-order mark, which is how UTF-16 is recognised.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return text or ""


def normalise(text: str) -> str:
    """Line ends become LF and control codes U+FFFD, so no output can steer a terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def text_document(text: str) -> Document:
    text = normalise(text.removeprefix("\ufeff"))
    if not text.strip():
        raise ReportError(Status.NO_NARRATIVE, "The report is empty.")
    if text.count("\ufffd") > text.count(" "):
        raise ReportError(
            Status.UNSUPPORTED_FORMAT,
            "This is binary data, or UTF-16 without a byte-order mark. "
            "Save the report as UTF-8 text and try that.",
        )
    return Document(text)
