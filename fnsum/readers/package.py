"""An ESEF report package (.zip or .xbri): the report lies in TOP/reports/, as XHTML."""

import io
import re
import zipfile
import zlib

from fnsum.document import Document
from fnsum.errors import ReportError, Status
from fnsum.readers import html
from fnsum.readers.limits import check_limit
from fnsum.settings import Limits

_REPORT = re.compile(r"(?:[^/]+/)?reports/(?:([^/]+)/)?[^/.][^/]*\.(?:xhtml|html?)", re.IGNORECASE)
_OFFICE = {"[Content_Types].xml", "mimetype"}
# The other methods unpack without bound before zipfile checks the size.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def read(data: bytes, limits: Limits) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            reports = _reports(package)
            check_limit(sum(report.file_size for report in reports), limits, "bytes")
            # zipfile stops at the size that the entry states.
            parts = [package.open(report).read(report.file_size) for report in reports]
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ReportError(
            Status.ERROR, f"The zip file is damaged or incomplete ({error}). Fetch it again."
        ) from error
    return html.read_set(parts, limits)


def _reports(package: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """One file, or the files of one folder, which together are one report."""
    if _OFFICE.intersection(package.namelist()):
        raise ReportError(
            Status.UNSUPPORTED_FORMAT,
            "This is an Office document. Export it as a PDF and try that.",
        )
    found = {
        entry: match[1] or entry.filename
        for entry in package.infolist()
        if (match := _REPORT.fullmatch(entry.filename.replace("\\", "/")))
    }
    if len(set(found.values())) != 1 or any(e.compress_type not in _METHODS for e in found):
        raise ReportError(
            Status.UNSUPPORTED_FORMAT,
            "This zip file is not a report package with one report in its reports folder. "
            "Unpack it and summarise the files in it.",
        )
    if any(entry.flag_bits & 1 for entry in found):
        raise ReportError(
            Status.PASSWORD_REQUIRED, "The zip file is locked. Unpack it with its password."
        )
    return sorted(found, key=lambda entry: entry.filename)
