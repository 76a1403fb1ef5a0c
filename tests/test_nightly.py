"""The nightly run's logic, in this process. test_faults.py runs the job itself on Spark."""

import csv
import io
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import duckdb
import pandas as pd
import pytest
from conftest import HARBOURLIGHT, ROOT

import fnsum
from fnsum.nightly import run_nightly
from fnsum.pipeline import Summarizer
from fnsum.settings import NightlySettings
from fnsum.store import Store
from fnsum.workers import LocalWorkers

QUICK = NightlySettings(settle_seconds=0, lock_seconds=2)


class Watched(LocalWorkers):
    """Records which files each step was given, and can act after a step."""

    def __init__(self, **after):
        super().__init__(1)
        self.seen, self.after = {"Hashing": [], "Reading": []}, after

    def map(self, function, items, label):
        self.seen[label] += [item.place.name for item in items]
        yield from super().map(function, items, label)
        self.after.get(label, int)()


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def night(inbox, store):
    def run(workers=None, words=200, settings=QUICK):
        workers = workers or Watched()
        run_nightly(str(inbox), str(store), Summarizer.create(words=words), settings, workers)
        return workers.seen

    return run


def current(store):
    return {os.path.basename(row["path"]): row for row in Store.open(str(store)).current_rows()}


def test_results_are_the_laptops_records_and_the_inbox_is_untouched(night, cli, inbox, store):
    before = {path: path.stat().st_ctime_ns for path in (inbox, *inbox.iterdir())}
    night()
    records = list(map(json.loads, cli("results", store, "--format", "json")[1].splitlines()))
    assert all(record.pop("stored_at") for record in records)
    expected = [fnsum.summarize(path, words=200).to_record() for path in sorted(inbox.iterdir())]
    assert sorted(records, key=lambda record: record["path"]) == expected
    assert {path: path.stat().st_ctime_ns for path in (inbox, *inbox.iterdir())} == before


def test_only_new_content_is_summarised_and_unchanged_files_are_not_read(night, inbox, store):
    night()
    assert night() == {"Hashing": [], "Reading": []}
    (inbox / "tarnmoor-2025.txt").rename(inbox / "renamed.txt")
    shutil.copy(HARBOURLIGHT, inbox / "copy.txt")
    for name in ("new.txt", "same.txt"):
        (inbox / name).write_text("We sold more ships than in any other year.")
    assert night() == {
        "Hashing": ["copy.txt", "new.txt", "renamed.txt", "same.txt"],
        "Reading": ["same.txt"],
    }
    rows = current(store)
    assert rows["renamed.txt"]["passages"] == rows["tarnmoor-2025.txt"]["passages"]
    manifest = json.loads((store / "_manifests/run-000003.json").read_text())
    assert manifest["files"] == {"unchanged": 4, "summarised": 1, "reused": 3, "still_changing": 0}
    assert manifest["statuses"] == {"ok": 4}
    assert "Harbourlight Ferries plc" in (store / "_digests/run-000003/index.html").read_text()


def test_a_change_that_keeps_size_and_date_is_seen_and_so_are_new_settings(night, inbox, store):
    night()
    report = inbox / HARBOURLIGHT.name
    was = report.stat()
    report.write_bytes(report.read_bytes().replace(b"84.6", b"94.6"))
    os.utime(report, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert night()["Reading"] == [report.name]
    assert "94.6" in str(current(store)[report.name]["passages"])
    assert len(night(words=100)["Reading"]) == len(current(store)) == 5
    assert night()["Reading"] == []


@pytest.mark.parametrize("step", ["Hashing", "Reading"])
def test_a_file_still_being_copied_waits_for_the_next_night(night, inbox, store, step):
    whole = HARBOURLIGHT.read_bytes() + b"\nThe end."
    (inbox / "late.txt").write_bytes(whole[:900])
    (inbox / "other.pdf.part").write_bytes(whole[:900])
    night(Watched(**{step: lambda: (inbox / "late.txt").write_bytes(whole)}))
    assert len(current(store)) == 5
    night()
    assert current(store)["late.txt"]["sha256"] == fnsum.summarize(inbox / "late.txt").sha256


def test_passing_failures_are_tried_a_bounded_number_of_times(night, inbox, store):
    (inbox / "cut.pdf").write_bytes(b"%PDF-1.7\n")
    (inbox / "gone.txt").symlink_to("nowhere")
    night()
    assert [night()["Reading"] for _ in range(3)] == [["cut.pdf", "gone.txt"]] * 2 + [[]]
    assert (current(store)["cut.pdf"]["status"], current(store)["cut.pdf"]["attempts"]) == (
        "error",
        3,
    )


@pytest.mark.parametrize("obstacle", ["commit", "digest"])
def test_a_failed_write_shows_whole_or_not_at_all_and_no_work_is_lost(night, store, obstacle):
    blocked = store / ("run-000001.parquet" if obstacle == "commit" else "_digests")
    block = (blocked / "full").mkdir if obstacle == "commit" else blocked.touch
    with pytest.raises(OSError, match=blocked.name):
        night(Watched(Reading=lambda: block(parents=True) if obstacle == "commit" else block()))
    shutil.rmtree(blocked) if obstacle == "commit" else blocked.unlink()
    assert len(current(store)) == (0 if obstacle == "commit" else 5)
    assert night()["Reading"] == []
    assert len(pd.read_parquet(store)) == 5
    assert (store / "_digests/run-000001/index.html").exists()


def test_runs_at_once_take_turns(night, store):
    with ThreadPoolExecutor(3) as threads:
        runs = [threads.submit(night) for _ in range(3)]
    assert sorted(len(run.result()["Reading"]) for run in runs) == [0, 0, 5]
    assert len(pd.read_parquet(store)) == 5


def test_a_run_that_has_lost_its_lock_commits_nothing(night, store):
    with pytest.raises(fnsum.FnsumError, match="took over"):
        night(
            Watched(Reading=lambda: shutil.rmtree(store / "_locks")),
            settings=replace(QUICK, lock_seconds=60),
        )
    assert not current(store)


def test_the_documented_query_gives_the_current_records(night, spark, store):
    night()
    night(words=100)
    query = (ROOT / "docs/nightly.md").read_text().split("```sql")[1].split("```")[0]
    rows = duckdb.sql(query.replace("store/", f"{store}/")).df()
    assert (len(rows), rows["words"].max() <= 100) == (5, True)
    assert spark.read.parquet(str(store)).count() == len(pd.read_parquet(store)) == 10


def test_since_and_csv_formulas(night, cli, inbox, store):
    (inbox / "sum.txt").write_text('=HYPERLINK("x") We sold more ships.')
    run_nightly(str(inbox), str(store), Summarizer.create("lead"), QUICK, Watched())
    rows = list(csv.DictReader(io.StringIO(cli("results", store, "--format", "csv")[1])))
    assert '\'=HYPERLINK("x") We sold more ships.' in [row["summary"] for row in rows]
    assert cli("results", store, "--since", "2999-01-01")[1] == ""
    assert cli("results", store, "--since", "2001-01-01")[1].count("==> ") == 6


def test_a_wrong_folder_is_refused(cli, inbox, store):
    for source, target, cause in (
        (inbox, inbox / "store", "inside the inbox"),
        (store, inbox, "nothing at"),
        (ROOT / "samples", inbox, "not a result store"),
    ):
        with pytest.raises(fnsum.FnsumError, match=cause):
            run_nightly(str(source), str(target), Summarizer.create(), QUICK, Watched())
    assert "not a result store" in cli("results", store)[2]
    store.mkdir()
    (store / "_store.json").write_text('{"format_version": 2}')
    assert "Upgrade fnsum" in cli("results", store)[2]


def test_a_store_of_format_1_opens_whole(cli):
    printed = cli("results", ROOT / "tests/data/store-1", "--format", "json")[1]
    assert printed == (ROOT / "tests/data/store-1.jsonl").read_text()
