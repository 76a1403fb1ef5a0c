"""Running one function over many reports, on executors."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import pandas as pd
from pyspark.sql import SparkSession

from fnsum.spark.costs import costs_of
from fnsum.spark.partitions import balanced
from fnsum.spark.progress import Progress
from fnsum.spark.session import task_allowance
from fnsum.workers import Item, Result


class SparkWorkers:
    """The Workers interface on executors. Results come back in rounds, so that the driver's
    memory does not grow with the number of reports. Items must have absolute paths."""

    def __init__(self, session: Callable[[], SparkSession], reports_per_round: int = 1000) -> None:
        self.session = session  # not started until there is work
        self.reports_per_round = reports_per_round

    def start(self) -> None:
        self.session()

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        label: str,
        lost: Callable[[Item], Result] | None = None,
    ) -> Iterator[Result]:
        """`lost` goes unused: Spark retries a task itself, and fails the job if it keeps dying."""
        schema = "place long, value binary"
        progress = Progress(label, len(items))
        for first in range(0, len(items), self.reports_per_round):
            some = items[first : first + self.reports_per_round]
            rows = [(place, pickle.dumps(item)) for place, item in enumerate(some)]
            spark = self.session()
            work = balanced(spark, rows, schema, costs_of(some))
            with progress.during(spark, len(some)):
                done = work.mapInPandas(partial(_apply, function), schema).collect()
            for row in sorted(done, key=lambda row: row.place):
                yield pickle.loads(row.value)


def _apply(
    function: Callable[[Any], Any], frames: Iterator[pd.DataFrame]
) -> Iterator[pd.DataFrame]:
    call = task_allowance().call
    for frame in frames:
        results = [pickle.dumps(call(function, pickle.loads(value))) for value in frame["value"]]
        yield pd.DataFrame({"place": frame["place"], "value": results})
