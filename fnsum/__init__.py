"""Turns an annual report into the 1,000 words an analyst should read."""

from fnsum.document import Passage, Section, Summary
from fnsum.errors import FnsumError, Status
from fnsum.pipeline import summarize, summarize_text

__all__ = ["FnsumError", "Passage", "Section", "Status", "Summary", "summarize", "summarize_text"]
