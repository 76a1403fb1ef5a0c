"""A result store: one Parquet file for each run, added whole and never changed.

Everything else in its folder starts with "_", which Spark, pandas and Arrow pass over.
"""

import json
import re
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, NamedTuple

from fnsum.errors import FnsumError, import_extra

pa = import_extra("pyarrow", "store")
parquet = import_extra("pyarrow.parquet", "store")

from fnsum.store.places import Place  # noqa: E402
from fnsum.store.schema import ROW  # noqa: E402

FORMAT_VERSION = 1
_RUN_FILE = re.compile(r"run-(\d+)\.parquet")
_ROWS_AT_A_TIME = 200

Row = dict[str, Any]


class Entry(NamedTuple):
    """What is known of a row without reading its text."""

    path: str
    sha256: str | None
    status: str
    recipe: str
    stamp: str
    attempts: int
    stored_at: datetime
    file: Place
    row: int


class Store:
    def __init__(self, root: Place) -> None:
        self.root = root
        self.work = root / "_work"

    @classmethod
    def open(cls, location: str, create: bool = False) -> "Store":
        store = cls(Place.at(location))
        marker = store.root / "_store.json"
        names = {entry.base_name for entry in store.root.listing() if entry.base_name[0] != "."}
        if create and names <= {"_work", "lost+found"}:
            store.publish(marker, json.dumps({"format_version": FORMAT_VERSION}).encode())
        try:
            version = json.loads(marker.read())["format_version"]
        except (FileNotFoundError, ValueError, KeyError):
            remedy = "a new or empty folder" if create else "the --store of jobs/nightly.py"
            raise FnsumError(f"{store.root} is not a result store. Give {remedy}.") from None
        if version != FORMAT_VERSION:
            raise FnsumError(
                f"{store.root} has store format {version}, and this fnsum reads format "
                f"{FORMAT_VERSION}. Upgrade fnsum."
            )
        return store

    def publish(self, place: Place, data: bytes) -> None:
        with place.publishing(self.work) as stream:
            stream.write(data)

    def runs(self) -> dict[int, Place]:
        names = (_RUN_FILE.fullmatch(entry.base_name) for entry in self.root.listing())
        return dict(sorted((int(name[1]), self.root / name[0]) for name in names if name))

    def entries(self, files: Iterable[Place]) -> Iterator[Entry]:
        names = Entry._fields[:-2]
        for file in files:
            with _opened(file) as reader:
                table = reader.read(names)
            columns = (table[name].to_pylist() for name in names)
            for row, values in enumerate(zip(*columns, strict=True)):
                yield Entry(*values, file, row)  # type: ignore[call-arg]

    def rows(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Row]]:
        """Each entry's whole row, in the order stored. Few are in memory at a time."""
        wanted: dict[str, dict[int, Entry]] = defaultdict(dict)
        for entry in entries:
            wanted[entry.file.path][entry.row] = entry
        for _, own in sorted(wanted.items()):
            with _opened(next(iter(own.values())).file) as reader:
                first = 0
                for group in range(reader.num_row_groups):
                    size = reader.metadata.row_group(group).num_rows
                    if places := [place for place in range(size) if first + place in own]:
                        found = reader.read_row_group(group).take(places).to_pylist()
                        yield from zip((own[first + place] for place in places), found, strict=True)
                    first += size

    def current_rows(self, since: datetime | None = None) -> Iterator[Row]:
        current = {entry.path: entry for entry in self.entries(self.runs().values())}
        wanted = (entry for entry in current.values() if not since or entry.stored_at >= since)
        return (row for _, row in self.rows(wanted))

    def commit(self, run: int, rows: Iterable[Row], check: Callable[[], None]) -> None:
        """`check` may raise to call the commit off at the last moment."""
        self._write(self.root / f"run-{run:06d}.parquet", rows, check)

    def stage(self, rows: Iterable[Row]) -> Place:
        """Keep finished work out of sight, so that a stopped run's successor need not redo it."""
        file = self.work / f"{uuid.uuid4().hex}.staged"
        self._write(file, rows, lambda: None)
        return file

    def staged(self) -> list[Place]:
        names = (entry.base_name for entry in self.work.listing())
        return [self.work / name for name in names if name.endswith(".staged")]

    def clear_work(self) -> None:
        """A fresh partial file may be another run's, making the store at this very moment."""
        for entry in self.work.listing():
            is_old = entry.mtime and (datetime.now(UTC) - entry.mtime).days > 0
            if is_old or entry.base_name.endswith(".staged"):
                (self.work / entry.base_name).remove()

    def _write(self, file: Place, rows: Iterable[Row], check: Callable[[], None]) -> None:
        remaining = iter(rows)
        with file.publishing(self.work) as stream:
            with parquet.ParquetWriter(stream, ROW, compression="zstd") as writer:
                while batch := list(islice(remaining, _ROWS_AT_A_TIME)):
                    writer.write_table(pa.Table.from_pylist(batch, ROW))
            check()


def _opened(file: Place) -> Any:
    try:
        return parquet.ParquetFile(file.path, filesystem=file.files)
    except pa.ArrowInvalid as error:
        raise FnsumError(f"{file} is damaged. Restore it, or move it away: {error}") from error
