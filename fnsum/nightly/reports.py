"""What a run leaves for people: a digest, a manifest and a few lines of log."""

import json
import logging
from collections import Counter
from itertools import chain
from typing import Any

from fnsum.errors import Status
from fnsum.record import Record
from fnsum.store import Check, Store, run_name
from fnsum.store.places import Place
from fnsum.store.schema import Reason
from fnsum.store.years import Years
from fnsum.view.cautions import messages
from fnsum.view.originals import Read
from fnsum.view.results import write_digest
from fnsum.view.site import DIGEST, Site

log = logging.getLogger(__name__)

_MOST_LOGGED = 100  # after an upgrade, every filing's note would come again


def next_run(store: Store) -> int:
    """Runs that found nothing new have a manifest and no Parquet file."""
    return max([0, *store.runs(), *_manifests(store)]) + 1


def finish_stopped_runs(store: Store, check: Check, read: Read | None) -> None:
    """A run may have been killed after its commit and before its digest."""
    done = _manifests(store)
    for run, file in store.runs().items():
        if run not in done:
            manifest = report_on(store, run, file, read) | {"was_stopped": True}
            write_manifest(store, run, manifest, check)


def report_on(store: Store, run: int, file: Place | None, read: Read | None) -> dict[str, Any]:
    """Write the run's digest, and count its records. A filing that has only moved is no news."""
    entries = [e for e in store.entries([file] if file else []) if e.change != Reason.KNOWN]
    folder = store.root / "_digests" / run_name(run)
    said: list[str] = []

    def heard(summary: Record) -> Record:
        said.extend(messages(summary))
        return summary

    summaries = ((heard(Record.from_record(row)), e.change) for e, row in store.rows(entries))
    years = Years(store, entries)
    # Where the year before comes late, the filing that was waiting for it is news again.
    waiting = years.following(entry for entry in entries if entry.change == Reason.NEW)
    compared = ((Record.from_record(row), "compared") for _, row in store.rows(waiting))
    site = Site(lambda name, data: (folder / name).write(data), read)
    write_digest(chain(summaries, compared), years.comparison_for_a_page, site)
    for message in said[:_MOST_LOGGED]:
        log.warning("%s", message)
    if said[_MOST_LOGGED:]:
        log.warning("The digest has %d more.", len(said) - _MOST_LOGGED)
    # A failure sounds the alarm on its first night only.
    judged = [entry.status for entry in entries if entry.change != Reason.FAILED_AGAIN]
    return {
        "run": run,
        "statuses": dict(Counter(entry.status for entry in entries).most_common()),
        "changes": dict(Counter(entry.change or Reason.NEW for entry in entries).most_common()),
        "failure_rate": 1 - judged.count(Status.OK) / len(judged) if judged else 0.0,
        "digest": str(folder / DIGEST),
    }


def write_manifest(store: Store, run: int, manifest: dict[str, Any], check: Check) -> None:
    place = store.root / "_manifests" / f"{run_name(run)}.json"
    store.publish(place, f"{json.dumps(manifest, indent=2)}\n".encode(), check)


def log_run(manifest: dict[str, Any]) -> None:
    def counted(name: str) -> str:
        return ", ".join(f"{n} {what.replace('_', ' ')}" for what, n in manifest[name].items())

    statuses = ", ".join(f"{count} {status}" for status, count in manifest["statuses"].items())
    outcome = f"{statuses} ({counted('changes')})" if statuses else "nothing new"
    log.info("Run %d: %s", manifest["run"], outcome)
    log.info("Files: %s", counted("files"))
    log.info("Seconds: %s", counted("seconds"))
    log.info("Digest: %s", manifest["digest"])


def _manifests(store: Store) -> set[int]:
    names = (entry.base_name for entry in (store.root / "_manifests").listing())
    numbers = (name.removeprefix("run-").removesuffix(".json") for name in names)
    return {int(number) for number in numbers if number.isdigit()}
