"""Spreading work over a cluster with the DataFrame API alone, as Spark Connect requires."""

import heapq

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

# Small tasks keep a worker's memory low and lose little when one is retried.
_REPORTS_PER_TASK = 16
_MIN_TASKS = 8
_MAX_TASKS = 20_000


def balanced(spark: SparkSession, rows: list[tuple], schema: str, sizes: list[int]) -> DataFrame:
    """The rows, in partitions of about equal total size. Reports differ a hundredfold."""
    tasks = min(len(rows), max(_MIN_TASKS, min(len(rows) // _REPORTS_PER_TASK, _MAX_TASKS)))
    placed = [(task, *row) for task, row in zip(assign(sizes, tasks), rows, strict=True)]
    table = spark.createDataFrame(placed, f"id long, {schema}")
    # A range has exactly one id in each partition, and a broadcast join leaves it in place.
    partitions = spark.range(tasks, numPartitions=tasks)
    return partitions.join(F.broadcast(table), "id", "inner").drop("id")


def assign(sizes: list[int], tasks: int) -> list[int]:
    """A task for each item: the largest first, each to the task with the least so far."""
    loads = [(0, task) for task in range(tasks)]
    assigned = [0] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index]):
        load, assigned[index] = loads[0]
        heapq.heapreplace(loads, (load + sizes[index] + 1, assigned[index]))
    return assigned
