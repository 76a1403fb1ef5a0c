"""The filings in an inbox, each with a stamp that changes whenever its bytes may have."""

import os
import time
from dataclasses import dataclass, replace
from pathlib import Path

from fnsum.errors import FnsumError, ReportError, Status
from fnsum.inputs import files_under
from fnsum.readers import read_bytes
from fnsum.readers.limits import check_limit
from fnsum.settings import Limits
from fnsum.store.places import Place

# What browsers and copying tools call a file until it is whole.
_UNFINISHED = (".part", ".partial", ".filepart", ".crdownload", ".tmp", "._copying_")


@dataclass(frozen=True)
class Filing:
    place: Place
    size: int
    stamp: str

    def __fspath__(self) -> str:
        return self.place.path

    @property
    def path(self) -> str:
        """A name need not be valid Unicode. Escaping keeps two such names apart."""
        return os.fsencode(str(self.place)).decode(errors="backslashreplace")

    def read(self, limits: Limits) -> bytes:
        if not self.place.scheme:
            return read_bytes(Path(self.place.path), limits)
        check_limit(self.size, limits, "bytes")
        try:
            return self.place.read()
        except OSError as error:
            raise ReportError(Status.ERROR, f"Cannot read the file: {error}") from error


def list_filings(inbox: Place) -> list[Filing]:
    if inbox.scheme:
        if not inbox.exists():
            raise FnsumError(f"There is nothing at {inbox}.")
        filings = [
            Filing(replace(inbox, path=entry.path), entry.size, f"{entry.size}:{entry.mtime_ns}")
            for entry in inbox.listing(recursive=True)
            if entry.is_file and "/." not in entry.path[len(inbox.path) :]
        ]
    elif os.path.isdir(inbox.path):
        filings = [_local(inbox, str(path)) for path in files_under(Path(inbox.path), None)]
    else:
        raise FnsumError(f"{inbox} is not a folder.")
    return [
        filing
        for filing in filings
        if not filing.place.name.startswith("~$")
        and not filing.place.name.lower().endswith(_UNFINISHED)
    ]


def _local(inbox: Place, path: str) -> Filing:
    """The change time catches a file that was replaced with its size and its date kept."""
    place = Place(inbox.files, path)
    try:
        found = os.stat(path)
    except OSError:
        return Filing(place, 0, "unreadable")
    return Filing(place, found.st_size, f"{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}")


def unchanged(inbox: Place, filings: list[Filing], not_before: float = 0) -> list[Filing]:
    """Those that are still as they were listed. `not_before` is a time.monotonic() to wait for."""
    if not filings:
        return []
    time.sleep(max(not_before - time.monotonic(), 0))
    stamps = {filing.place.path: filing.stamp for filing in list_filings(inbox)}
    return [filing for filing in filings if stamps.get(filing.place.path) == filing.stamp]
