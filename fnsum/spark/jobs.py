"""The spark-submit jobs: the command line's commands, with executors as the workers."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fnsum.cli import arguments, commands, console
from fnsum.errors import FnsumError, Status
from fnsum.inputs import find_reports
from fnsum.pipeline import Summarizer
from fnsum.spark.features import extract_features
from fnsum.spark.frames import summarize_files
from fnsum.spark.session import SparkWorkers, job_session


def submit(job: Callable[[], int]) -> None:
    code = console.run(job)
    if code:  # Databricks marks a task as failed on any SystemExit, even with code 0
        sys.exit(code)


def summarize_job() -> int:
    """A few bad files among thousands are results. The job fails only if nothing was summarised."""
    options = _options("summarize", partial(arguments.describe_summarize, on_spark=True))
    if options.format:
        statuses = commands.write_summaries(
            options, SparkWorkers(partial(job_session, "summarize"))
        )
    else:
        statuses = _write_parquet(options)
    return 0 if statuses[Status.OK] else console.SOME_FAILED


def _write_parquet(options: argparse.Namespace) -> Counter[str]:
    summarizer = Summarizer.create(options.method, options.words, options.model, options.config)
    paths = find_reports(options.inputs, skip=Path(options.out))
    out = options.out if ":/" in options.out else os.path.abspath(options.out)
    if os.path.isdir(out) and os.listdir(out):
        raise FnsumError(f"{options.out} is not empty. Give --out a new folder.")
    spark = job_session("summarize")
    mode = "append" if os.path.isdir(out) else "errorifexists"
    summarize_files(spark, paths, summarizer).write.parquet(out, mode=mode)
    counted = spark.read.parquet(out).groupBy("status").count().collect()
    statuses = Counter({row["status"]: row["count"] for row in counted})
    commands.report_statuses(statuses, options.out)
    return statuses


def train_job() -> int:
    options = _options("train", arguments.describe_train)
    spark = job_session("train")
    return commands.train(options, SparkWorkers(lambda: spark), partial(extract_features, spark))


def evaluate_job() -> int:
    options = _options("evaluate", arguments.describe_evaluate)
    return commands.evaluate(options, SparkWorkers(partial(job_session, "evaluate")))


def nightly_job() -> int:
    options = _options("nightly", arguments.describe_nightly)
    return commands.nightly(options, SparkWorkers(partial(job_session, "nightly")))


def nightly_task() -> None:
    """The entry point of a Databricks wheel task."""
    submit(nightly_job)


def _options(job: str, describe: Callable[[argparse.ArgumentParser], None]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=f"spark-submit jobs/{job}.py")
    describe(parser)
    return parser.parse_args()
