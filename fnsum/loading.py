"""The first steps of the pipeline, which training shares: read, lay out, outline."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from fnsum.document import Document
from fnsum.errors import ReportError, Status
from fnsum.layout import lay_out
from fnsum.models import SHIPPED, Model, load_model
from fnsum.outline import outline_of
from fnsum.readers import read_file
from fnsum.readers.limits import check_limit
from fnsum.readers.quality import check_language
from fnsum.reading import NewSurvey, Reading
from fnsum.settings import Limits
from fnsum.survey import PageSurvey, skim

Reader = Callable[[Limits, NewSurvey | None], Reading]


def load_file(path: Path, limits: Limits, skims: bool = False) -> Document:
    return load(partial(read_file, path), limits, None, skims)


def load(reader: Reader, limits: Limits, model: Model | None, skims: bool) -> Document:
    """The outline has the last word: if it wants a skimmed page, every page is laid out."""
    if skims:
        document = document_of(skim(reader(limits, PageSurvey)), limits, model)
        if not _wants_skimmed_text(document):
            return document
    return document_of(reader(limits, None), limits, model)


def _wants_skimmed_text(document: Document) -> bool:
    outline = document.outline
    wanted = [*outline.narrative, *((node.start, node.end) for node in outline.sections)]
    return any(
        a < last and first < b for (a, b), (first, last) in product(wanted, document.skimmed)
    )


def document_of(reading: Reading, limits: Limits, model: Model | None = None) -> Document:
    """A model that holds a section finder replaces the shipped one."""
    document = lay_out(reading)
    check_limit(len(document.text), limits, "characters")
    if not document.text or document.text.isspace():
        raise ReportError(Status.NO_NARRATIVE, "The report is empty. Fetch the file again.")
    check_language(document.text)
    document.outline = outline_of(document, partial(_finder_of, model))
    return document


def _finder_of(model: Model | None) -> Mapping[str, np.ndarray]:
    return (model if model and model.has_finder else _shipped_finder()).arrays


@cache
def _shipped_finder() -> Model:
    return load_model(SHIPPED / "verbatim", ("verbatim",))
