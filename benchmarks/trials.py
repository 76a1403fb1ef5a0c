"""The timed steps of speed.py. Each runs in a process of its own and prints CPU seconds as JSON.

Usage: trials.py STEP ARGUMENT...
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from fnsum.corpus import load_split
from fnsum.methods import find_model
from fnsum.pipeline import Summarizer
from fnsum.settings import Settings, load_settings
from fnsum.workers import LocalWorkers, one_thread

ROOT = Path(__file__).parent.parent
WARM_UP = ROOT / "samples/tarnmoor-2025.txt"


def seconds(step: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    step()
    return clock() - started


def split(*reports: str) -> float:
    return seconds(lambda: [len(Path(path).read_text("utf-8").split()) for path in reports])


def method(name: str, *reports: str) -> list[float]:
    """Seconds for each report, with the models already loaded."""
    summarizer = Summarizer.create(name)
    summarizer.summarize(WARM_UP)

    def summarize(path: str) -> None:
        if (summary := summarizer.summarize(path)).status == "error":
            raise SystemExit(summary.detail)

    return [seconds(lambda path=path: summarize(path)) for path in reports]  # type: ignore[misc]


def paper(report: str) -> float:
    """No weights ship for this profile, so it stops before the network's few milliseconds."""
    from fnsum.corpus import Example
    from fnsum.training.feature_store import FeatureStore

    settings, muse = load_settings(ROOT / "conf/paper.toml"), find_model("muse", None)
    assert muse
    with tempfile.TemporaryDirectory() as folder, one_thread():
        store = FeatureStore(
            Path(folder), replace(muse, settings={"muse": {"sentences": "spacy"}}), settings
        )
        store.extract(Example(WARM_UP, ()))
        return seconds(lambda: store.extract(Example(Path(report), ())))


def graphs(report: str) -> list[float]:
    """The seven graphs and their embeddings: in closed form, then with the node2vec package."""
    from fnsum.corpus import Example
    from fnsum.methods.amuse.analysis import analyse
    from fnsum.methods.amuse.features import chunks
    from fnsum.training.feature_store import FeatureStore

    muse, fast = find_model("muse", None), Settings().features
    assert muse
    kept = FeatureStore(Path(), muse, Settings()).shortlist(Example(Path(report), ()))
    analysis, slow = analyse(kept.texts, fast.encoder), replace(fast, embedding="node2vec")
    chunks(analyse(kept.texts[:5], fast.encoder), slow)
    with one_thread():
        return [seconds(lambda: chunks(analysis, fast)), seconds(lambda: chunks(analysis, slow))]


def scorers(folder: str) -> list[float]:
    """fnsum's rouge-score scorer and the package, on the same lead summaries."""
    from rouge_score.rouge_scorer import RougeScorer

    from fnsum.evaluation.rouge_score import RougeScore

    lead, package = Summarizer.create("lead"), RougeScorer(["rouge1", "rouge2", "rougeL"])
    examples = load_split(Path(folder))[::60]
    cases = [(lead.summarize(each.report).text, each.reference_texts()) for each in examples]
    return [
        seconds(lambda: [RougeScore().score(*case) for case in cases]),
        seconds(lambda: [package.score(one, own) for own, several in cases for one in several]),
    ]


def batch(runner: str, cores: str, *folders: str) -> float:
    """Wall seconds for the default method, start-up aside."""
    from fnsum.inputs import find_reports

    summarizer, paths = Summarizer.create(), find_reports(folders)
    if runner == "pool":
        results = LocalWorkers(int(cores)).map(summarizer.summarize, paths, "")
        next(results)
        return seconds(lambda: sum(1 for _ in results), time.perf_counter)
    from pyspark.sql import SparkSession

    from fnsum.spark.frames import summarize_files

    spark = SparkSession.builder.master(f"local[{cores}]").getOrCreate()
    with tempfile.TemporaryDirectory() as out:
        summarize_files(spark, paths[:16], summarizer).write.parquet(f"{out}/warm")
        return seconds(
            lambda: summarize_files(spark, paths, summarizer).write.parquet(f"{out}/all"),
            time.perf_counter,
        )


def epoch(sentences: str) -> float:
    """Wall seconds for an epoch of AMUSE's network on so many sentences, from 200 batches."""
    import numpy as np

    from fnsum.training.bilstm import build_network

    settings = Settings().network
    network, size = build_network((10, 128), settings), settings.batch_size
    steps = np.random.default_rng(0).random((size, 10, 128), np.float32)
    labels = steps[:, 0, :1].round()
    network.train_on_batch(steps, labels)
    taken = seconds(
        lambda: [network.train_on_batch(steps, labels) for _ in range(200)], time.perf_counter
    )
    return taken / 200 * int(sentences) / size


STEPS: list[Callable[..., Any]] = [split, method, paper, graphs, scorers, batch, epoch]

if __name__ == "__main__":
    print(json.dumps({step.__name__: step for step in STEPS}[sys.argv[1]](*sys.argv[2:])))
