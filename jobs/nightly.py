"""Run with spark-submit; --help lists the options."""

from fnsum.spark.jobs import nightly_job, submit

if __name__ == "__main__":
    submit(nightly_job)
