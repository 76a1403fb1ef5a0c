"""Run with spark-submit; --help lists the options."""

from fnsum.spark.jobs import submit, train_job

if __name__ == "__main__":
    submit(train_job)
