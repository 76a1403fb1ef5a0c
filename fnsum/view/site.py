"""A folder that stands alone: a digest, a page for each report, and copies of the originals."""

import hashlib
import logging
from collections.abc import Callable

from fnsum.comparison import Comparison
from fnsum.errors import Status
from fnsum.inputs import STANDARD_INPUT
from fnsum.record import Record
from fnsum.view import html
from fnsum.view.digest import DigestRow, digest, row_of
from fnsum.view.folder import OutFolder
from fnsum.view.links import Original, original_at, relative_url
from fnsum.view.originals import Read, copy_of

log = logging.getLogger(__name__)

DIGEST = "index.html"
_ORIGINALS = "originals"


class Site:
    def __init__(self, write: Callable[[str, bytes], None], read: Read | None) -> None:
        """Without `read`, there are no originals and no links to any."""
        self._write, self._read = write, read
        self._entries: list[DigestRow] = []
        self._copies: dict[str, str] = {}  # their names, by the hashes of the originals
        self._missed: set[str] = set()

    @classmethod
    def in_folder(cls, folder: OutFolder, read: Read | None) -> "Site":
        folder.claim([DIGEST])
        if read is None:  # the folder may be sent on, in the belief that it holds no copies
            folder.empty(_ORIGINALS)
        return cls(folder.write, read)

    def add(
        self,
        name: str,
        summary: Record,
        change: str | None = None,
        comparison: Comparison | None = None,
    ) -> None:
        """A row in the digest and, if there is a summary, the page `name`."""
        anchor = f"filing-{hashlib.sha256(relative_url(name).encode()).hexdigest()[:12]}"
        self._entries.append(row_of(summary, name, change, comparison, anchor))
        if summary.status is Status.OK:
            top = "../" * name.count("/")
            links = html.Links(
                self._original(summary, top),
                self._original(comparison.old, top) if comparison else None,
                f"{relative_url(top + DIGEST)}#{anchor}",
            )
            self._write(name, html.page(summary, comparison, links).encode())

    def finish(self) -> None:
        self._write(DIGEST, digest(self._entries).encode())
        if missed := len(self._missed - self._copies.keys()):
            log.warning(
                "%d of the originals could not be copied, being changed, gone or out of reach. "
                "Their pages have no links to them.",
                missed,
            )

    def _original(self, summary: Record, top: str) -> Original | None:
        if not (self._read and summary.sha256) or summary.path in (None, str(STANDARD_INPUT)):
            return None
        if summary.sha256 not in self._copies:
            copy = copy_of(str(summary.path), summary.sha256, self._read)
            if copy is None:
                self._missed.add(summary.sha256)
                return None
            name = self._copies[summary.sha256] = f"{_ORIGINALS}/{copy[0]}"
            self._write(name, copy[1])
        return original_at(top + self._copies[summary.sha256], summary)
