"""What a run leaves for people: a digest and a manifest."""

import json
from collections import Counter
from typing import Any

from fnsum.document import Summary
from fnsum.errors import Status
from fnsum.store import Store
from fnsum.store.places import Place
from fnsum.view.results import write_digest


def next_run(store: Store) -> int:
    """Runs that found nothing new have a manifest and no Parquet file."""
    return max([0, *store.runs(), *_manifests(store)]) + 1


def finish_stopped_runs(store: Store) -> None:
    """A run may have been killed after its commit and before its digest."""
    done = _manifests(store)
    for run, file in store.runs().items():
        if run not in done:
            write_manifest(store, run, report_on(store, run, file) | {"was_stopped": True})


def report_on(store: Store, run: int, file: Place | None) -> dict[str, Any]:
    """Write the run's digest, and count its records."""
    entries = list(store.entries([file] if file else []))
    folder = store.root / "_digests" / f"run-{run:06d}"
    summaries = (Summary.from_record(row) for _, row in store.rows(entries))
    write_digest(summaries, lambda name, data: (folder / name).write(data))
    statuses = Counter(entry.status for entry in entries)
    return {
        "run": run,
        "statuses": dict(statuses.most_common()),
        "failure_rate": 1 - statuses[Status.OK] / len(entries) if entries else 0.0,
        "digest": str(folder / "index.html"),
    }


def write_manifest(store: Store, run: int, manifest: dict[str, Any]) -> None:
    place = store.root / "_manifests" / f"run-{run:06d}.json"
    store.publish(place, f"{json.dumps(manifest, indent=2)}\n".encode())


def _manifests(store: Store) -> set[int]:
    names = (entry.base_name for entry in (store.root / "_manifests").listing())
    numbers = (name.removeprefix("run-").removesuffix(".json") for name in names)
    return {int(number) for number in numbers if number.isdigit()}
