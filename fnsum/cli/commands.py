"""What each command does, on this machine's cores or on Spark's.

What `summarize` does not need is imported where it is used, to keep that quick to start.
"""

import json
import logging
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fnsum.cli.console import SOME_FAILED
from fnsum.corpus import load_split
from fnsum.errors import Status
from fnsum.inputs import find_reports
from fnsum.methods import DEFAULT_METHOD
from fnsum.pipeline import Summarizer
from fnsum.settings import load_settings
from fnsum.view.output import open_output
from fnsum.view.text import one_line
from fnsum.workers import Workers

if TYPE_CHECKING:
    from fnsum.training.amuse import Extractor

log = logging.getLogger(__name__)


def summarize(options: Namespace, workers: Workers) -> int:
    statuses = write_summaries(options, workers)
    return 0 if set(statuses) == {Status.OK} else SOME_FAILED


def write_summaries(options: Namespace, workers: Workers) -> Counter[str]:
    summarizer = Summarizer.create(options.method, options.words, options.model, options.config)
    out = Path(options.out) if options.out else None
    paths = find_reports(options.inputs, skip=out)
    statuses: Counter[str] = Counter()
    with open_output(options.format, out, paths, options.method, sys.stdout) as write:
        summaries = workers.map(partial(summarizer.summarize, folder=Path.cwd()), paths, "Reading")
        for path, summary in zip(paths, summaries, strict=True):
            write(path, summary)
            statuses[summary.status] += 1
            if summary.status is not Status.OK:
                log.warning("%s: %s: %s", one_line(summary.path), summary.status, summary.detail)
            elif summary.detail and len(paths) == 1:
                log.info("%s", summary.detail)
    if out or len(paths) > 1:
        report_statuses(statuses, options.out)
    return statuses


def report_statuses(statuses: Counter[str], out: str | None) -> None:
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    log.info("Done: %s.%s", counts, f" Results are in {out}" if out else "")


def train(options: Namespace, workers: Workers, extract: "Extractor | None" = None) -> int:
    from fnsum import training

    settings = load_settings(options.config)
    model = training.train(
        options.method, options.corpus, options.out, settings, workers, options.features, extract
    )
    log.info("Saved %s. Use it with --method %s --model %s", model.id, model.kind, options.out)
    return 0


def evaluate(options: Namespace, workers: Workers) -> int:
    from fnsum import evaluation
    from fnsum.evaluation.systems import folder_systems, method_systems
    from fnsum.view.scores import score_tables

    examples = load_split(options.split)
    scorer = evaluation.make_scorer(options.scorer, options.stopwords)
    methods = options.method or ([] if options.summaries else [DEFAULT_METHOD])
    systems = method_systems(methods, options.words, options.model, options.config)
    for folder in options.summaries:
        systems += folder_systems(folder, examples, taken={system.name for system in systems})
    results = evaluation.evaluate(examples, systems, scorer, workers, options.per_report)
    print(json.dumps(results, indent=2) if options.format == "json" else score_tables(results))
    return 0


def nightly(options: Namespace, workers: Workers) -> int:
    from fnsum.nightly import run_nightly

    summarizer = Summarizer.create(options.method, options.words, options.model, options.config)
    settings = summarizer.settings.nightly
    if options.max_failure_rate is not None:
        settings = replace(settings, max_failure_rate=options.max_failure_rate)
    manifest = run_nightly(options.inbox, options.store, summarizer, settings, workers)
    if manifest["failure_rate"] > settings.max_failure_rate:
        log.error(
            "%.0f%% of the filings failed, and the limit is %.0f%%. The digest gives each cause.",
            100 * manifest["failure_rate"],
            100 * settings.max_failure_rate,
        )
        return SOME_FAILED
    return 0


def results(options: Namespace, _workers: Workers) -> int:
    from fnsum.store import Store
    from fnsum.view.results import write_results

    rows = Store.open(options.store).current_rows(options.since)
    write_results(rows, options.format, options.out, sys.stdout)
    return 0
