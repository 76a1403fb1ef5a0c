"""A job's session, and what Spark gives one of its tasks."""

import os
import sys

from pyspark import TaskContext
from pyspark.sql import SparkSession

from fnsum.cores import Allowance


def job_session(name: str) -> SparkSession:
    """The session for a spark-submit job. Cluster settings are left to spark-submit."""
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = SparkSession.builder.appName(f"fnsum {name}")
    if "SPARK_REMOTE" not in os.environ:  # a Connect server's console and log are its own
        builder = builder.config("spark.ui.showConsoleProgress", sys.stderr.isatty())
        builder = builder.config("spark.log.level", "WARN")
    return builder.getOrCreate()


def task_allowance() -> Allowance:
    """On an executor: the cores that spark.task.cpus gives the task."""
    task = TaskContext.get()
    return Allowance(task.cpus() if task else 1)
