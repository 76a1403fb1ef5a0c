"""A nightly run: summarise what is new in an inbox, and add it to a store all at once."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import Any

from fnsum.errors import FnsumError
from fnsum.installation import core_hash, version
from fnsum.nightly.history import PASSING, History, content_of
from fnsum.nightly.inbox import Filing, Inbox
from fnsum.nightly.recipes import Recipe
from fnsum.nightly.reports import finish_stopped_runs, log_run, next_run, report_on, write_manifest
from fnsum.nightly.work import Work
from fnsum.ocr_setup import ocr_version
from fnsum.pipeline import Summarizer
from fnsum.settings import NightlySettings
from fnsum.store import Check, Entry, Row, Store
from fnsum.store.lock import locked
from fnsum.store.places import Place
from fnsum.store.schema import Reason
from fnsum.view.originals import Read
from fnsum.workers import Workers

log = logging.getLogger(__name__)

_STAGED_AT_A_TIME = 1000


def run_nightly(
    inbox: str, store: str, summarizer: Summarizer, settings: NightlySettings, workers: Workers
) -> dict[str, Any]:
    """Gives the run's manifest."""
    if store.startswith(("hdfs:", "viewfs:")):
        raise FnsumError(
            "A store cannot be on HDFS, which cannot replace a file in one step. "
            "Put it in a mounted folder or on an object store. The inbox may stay on HDFS."
        )
    source = Inbox.at(inbox, Place.at(store))
    opened = Store.open(store, create=True)
    with locked(opened.root / "_locks", settings.lock_seconds) as check_lock:
        opened.fence()
        opened.upgrade(check_lock)
        finish_stopped_runs(opened, check_lock, _originals(source, summarizer))
        manifest = _Run(source, opened, summarizer, settings, workers, check_lock).carry_out()
    log_run(manifest)
    return manifest


def _originals(inbox: Inbox, summarizer: Summarizer) -> Read | None:
    return inbox.place.read_other if summarizer.settings.copy_originals else None


class _Run:
    def __init__(
        self,
        inbox: Inbox,
        store: Store,
        summarizer: Summarizer,
        settings: NightlySettings,
        workers: Workers,
        check_lock: Check,
    ) -> None:
        self.inbox, self.store, self.workers = inbox, store, workers
        self.settings, self.check_lock = settings, check_lock
        self.work = Work(summarizer, Recipe(summarizer.recipe, ocr_version()), core_hash())
        self.number = next_run(store)
        self.seconds: dict[str, float] = {}
        self.staged = store.staged()
        self.results: dict[str, Entry] = {}  # by content

    def carry_out(self) -> dict[str, Any]:
        started = datetime.now(UTC)
        with self._timed("listing"):
            history, filings = self._recall(), self.inbox.filings()
            self._refuse_an_emptied_inbox(history, filings)
            settled_at = time.monotonic() + self.settings.settle_seconds
            due = [filing for filing in filings if history.is_due(filing, self.settings.attempts)]
        with self._timed("starting"):
            if due:
                self.workers.start()
        with self._timed("hashing"):
            found = self.workers.map(self.work.content_hash, due, "Hashing") if due else []
            hashes = dict(zip((filing.path for filing in due), found, strict=True))
            keys = {path: sha256 or path for path, sha256 in hashes.items()}
        with self._timed("settling"):
            settled = self.inbox.unchanged(due, settled_at)
        with self._timed("summarising"):
            new = {keys[f.path]: f for f in settled if keys[f.path] not in self.results}
            self._summarize(list(new.values()), hashes)
        with self._timed("storing"):
            whole = [f for f in self.inbox.unchanged(settled) if keys[f.path] in self.results]
            moves = self._store(history, filings, whole, keys)
        with self._timed("digest"):
            self.check_lock()
            read = _originals(self.inbox, self.work.summarizer)
            manifest = report_on(self.store, self.number, self.store.runs().get(self.number), read)
        manifest |= {
            "started_at": started.isoformat(timespec="seconds"),
            "inbox": str(self.inbox.place),
            "release": version(),
            "method": self.work.summarizer.method,
            "recipe": self.work.recipe.core,
            "ocr": self.work.recipe.ocr,
            "files": {
                "unchanged": len(filings) - len(due),
                "summarised": len(new),
                "reused": sum(new.get(keys[filing.path]) is not filing for filing in whole),
                "moved": moves,
                "still_changing": len(due) - len(whole),
            },
            "seconds": self.seconds,
        }
        write_manifest(self.store, self.number, manifest, self.check_lock)
        return manifest

    @contextmanager
    def _timed(self, step: str) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.seconds[step] = round(time.monotonic() - started, 2)

    def _recall(self) -> History:
        stored = list(self.store.entries(self.store.runs().values()))
        self.results = {
            entry.sha256: entry
            for entry in (*chain.from_iterable(map(self._staged_in, self.staged)), *stored)
            if entry.sha256
            and self.work.recipe.holds_for(entry.recipe)
            and entry.status not in PASSING
        }
        return History(stored, self.work.recipe)

    def _staged_in(self, file: Place) -> list[Entry]:
        try:
            return list(self.store.entries([file]))
        except FnsumError:
            log.warning("%s is damaged, so its filings will be read again.", file)
            return []

    def _refuse_an_emptied_inbox(self, history: History, filings: list[Filing]) -> None:
        if history.by_path and not filings and not self.settings.allow_empty_inbox:
            raise FnsumError(
                f"{self.inbox.place} is empty, though the store holds filings. Check that it is "
                "mounted. If you clear it yourself, set allow_empty_inbox = true under [nightly] "
                "in a --config file."
            )

    def _summarize(self, filings: list[Filing], hashes: dict[str, str | None]) -> None:
        """A result is filed under the hash of the bytes that made it, whatever was expected."""
        lost = partial(self.work.lost, hashes)
        for first in range(0, len(filings), _STAGED_AT_A_TIME):
            some = filings[first : first + _STAGED_AT_A_TIME]
            rows = self.workers.map(self.work.summarize, some, "Reading", lost)
            self.staged.append(self.store.stage(rows, self.check_lock))
            self.results |= {content_of(e): e for e in self.store.entries(self.staged[-1:])}
        made = (self.results.get(hashes[filing.path] or "") for filing in filings)
        for warning in {self.work.recipe.mismatch(entry.recipe) for entry in made if entry} - {
            None
        }:
            log.warning("%s Install the 'ocr' extra and its data on both.", warning)

    def _store(
        self, history: History, listed: list[Filing], whole: list[Filing], keys: dict[str, str]
    ) -> int:
        """Gives the number of filings that have moved."""
        moves = history.moves(self.inbox, listed, {f.path: keys[f.path] for f in whole})
        if whole or moves:
            left = (
                row | {"run": self.number, "change": Reason.KNOWN, "moved_to": moves[entry]}
                for entry, row in self.store.rows(moves)
            )
            rows = chain(self._rows(history, whole, keys), left)
            self.store.commit(self.number, rows, self.check_lock)
        self.check_lock()
        for file in self.staged:
            file.remove()
        return len(moves)

    def _rows(self, history: History, filings: list[Filing], keys: dict[str, str]) -> Iterator[Row]:
        copies = defaultdict(list)
        for filing in filings:
            copies[keys[filing.path]].append(filing)
        now = datetime.now(UTC)
        for entry, row in self.store.rows(self.results[key] for key in copies):
            for filing in copies[content_of(entry)]:
                change, before = history.change(filing, entry), history.before(filing, entry)
                yield row | {
                    "path": filing.path,
                    "run": self.number,
                    "stored_at": before.stored_at if before and change is Reason.KNOWN else now,
                    "stamp": filing.stamp,
                    "attempts": history.attempts_at(filing) + 1,
                    "change": change,
                    "moved_to": None,
                }
