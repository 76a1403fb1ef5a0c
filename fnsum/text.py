"""Plain text, as people save it."""

import re

# PDF extraction leaves NUL and other control codes where it met a glyph it could not name.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    # User encodings are tried after the byte-order mark, which is how UTF-16 is recognised.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return text or ""


def normalise(text: str) -> str:
    """Line ends become LF and control codes U+FFFD, so no output can steer a terminal."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _CONTROL.sub("\ufffd", text)


def is_binary(normalised: str) -> bool:
    return "\ufffd" in normalised and normalised.count("\ufffd") > normalised.count(" ")
