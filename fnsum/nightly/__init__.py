"""A nightly run: summarise what is new in an inbox, and add it to a store all at once."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from fnsum.errors import FnsumError, Status
from fnsum.nightly.inbox import Filing, list_filings, unchanged
from fnsum.nightly.reports import finish_stopped_runs, next_run, report_on, write_manifest
from fnsum.nightly.work import content_hash, summarize_filing
from fnsum.pipeline import Summarizer
from fnsum.settings import NightlySettings
from fnsum.store import Entry, Row, Store
from fnsum.store.lock import locked
from fnsum.store.places import Place
from fnsum.workers import Workers

log = logging.getLogger(__name__)

_PASSING = (Status.TIMEOUT, Status.ERROR)
_STAGED_AT_A_TIME = 1000


def run_nightly(
    inbox: str, store: str, summarizer: Summarizer, settings: NightlySettings, workers: Workers
) -> dict[str, Any]:
    """Gives the run's manifest."""
    source = Place.at(inbox)
    if f"{Place.at(store)}/".startswith(f"{source}/"):
        raise FnsumError("The store is inside the inbox, which is never changed. Put it elsewhere.")
    if not source.exists():
        raise FnsumError(f"There is nothing at {source}. Give the folder that filings arrive in.")
    opened = Store.open(store, create=True)
    with locked(opened.root / "_locks", settings.lock_seconds) as check_lock:
        finish_stopped_runs(opened)
        manifest = _Run(source, opened, summarizer, settings, workers).carry_out(check_lock)
    counts = ", ".join(f"{count} {status}" for status, count in manifest["statuses"].items())
    log.info("Run %d: %s", manifest["run"], counts or "nothing new")
    log.info("Files: %s", ", ".join(f"{n} {name}" for name, n in manifest["files"].items()))
    log.info("Seconds: %s", ", ".join(f"{n} {name}" for name, n in manifest["seconds"].items()))
    log.info("Digest: %s", manifest["digest"])
    return manifest


class _Run:
    def __init__(
        self,
        inbox: Place,
        store: Store,
        summarizer: Summarizer,
        settings: NightlySettings,
        workers: Workers,
    ) -> None:
        self.inbox, self.store, self.workers = inbox, store, workers
        self.summarizer, self.settings = summarizer, settings
        self.recipe = summarizer.recipe
        self.number = next_run(store)
        self.seconds: dict[str, float] = {}
        self.current: dict[str, Entry] = {}
        self.results: dict[str, Entry] = {}  # by content, or by path where it could not be read

    def carry_out(self, check_lock: Callable[[], None]) -> dict[str, Any]:
        started = datetime.now(UTC)
        with self._timed("listing"):
            self._recall()
            filings = list_filings(self.inbox)
            settled_at = time.monotonic() + self.settings.settle_seconds
            due = [filing for filing in filings if self._is_due(filing)]
        with self._timed("hashing"):
            hashing = partial(content_hash, self.summarizer.settings.limits)
            hashes = self.workers.map(hashing, due, "Hashing") if due else []
            keys = {f.path: found or f.path for f, found in zip(due, hashes, strict=True)}
            settled = unchanged(self.inbox, due, settled_at)
        with self._timed("summarising"):
            new = {keys[f.path]: f for f in settled if keys[f.path] not in self.results}
            self._summarize(list(new.values()))
        with self._timed("storing"):
            whole = [f for f in unchanged(self.inbox, settled) if keys[f.path] in self.results]
            if whole:
                self.store.commit(self.number, self._rows(whole, keys), check_lock)
            check_lock()
            self.store.clear_work()
        with self._timed("digest"):
            manifest = report_on(self.store, self.number, self.store.runs().get(self.number))
        manifest |= {
            "started_at": started.isoformat(timespec="seconds"),
            "inbox": str(self.inbox),
            "method": self.summarizer.method,
            "recipe": self.recipe,
            "files": {
                "unchanged": len(filings) - len(due),
                "summarised": len(new),
                "reused": sum(new.get(keys[filing.path]) is not filing for filing in whole),
                "still_changing": len(due) - len(whole),
            },
            "seconds": self.seconds,
        }
        write_manifest(self.store, self.number, manifest)
        return manifest

    @contextmanager
    def _timed(self, step: str) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.seconds[step] = round(time.monotonic() - started, 2)

    def _recall(self) -> None:
        stored = list(self.store.entries(self.store.runs().values()))
        self.current = {entry.path: entry for entry in stored}
        self.results = {
            entry.sha256: entry
            for entry in (*self.store.entries(self.store.staged()), *stored)
            if entry.sha256 and entry.recipe == self.recipe and entry.status not in _PASSING
        }

    def _is_due(self, filing: Filing) -> bool:
        attempts = self._attempts_at(filing)
        is_passing = attempts and self.current[filing.path].status in _PASSING
        return not attempts or (bool(is_passing) and attempts < self.settings.attempts)

    def _attempts_at(self, filing: Filing) -> int:
        entry = self.current.get(filing.path)
        is_same = entry and (entry.stamp, entry.recipe) == (filing.stamp, self.recipe)
        return entry.attempts if entry and is_same else 0

    def _summarize(self, filings: list[Filing]) -> None:
        """A result is filed under the hash of the bytes that made it, whatever was expected."""
        for first in range(0, len(filings), _STAGED_AT_A_TIME):
            some = filings[first : first + _STAGED_AT_A_TIME]
            rows = self.workers.map(partial(summarize_filing, self.summarizer), some, "Reading")
            for entry in self.store.entries([self.store.stage(rows)]):
                self.results[entry.sha256 or entry.path] = entry

    def _rows(self, filings: list[Filing], keys: dict[str, str]) -> Iterator[Row]:
        copies = defaultdict(list)
        for filing in filings:
            copies[keys[filing.path]].append(filing)
        now = datetime.now(UTC)
        for entry, row in self.store.rows(self.results[key] for key in copies):
            for filing in copies[entry.sha256 or entry.path]:
                yield row | {
                    "path": filing.path,
                    "run": self.number,
                    "stored_at": now,
                    "stamp": filing.stamp,
                    "attempts": self._attempts_at(filing) + 1,
                }
