"""Run with spark-submit; --help lists the options."""

from fnsum.spark.jobs import evaluate_job, submit

if __name__ == "__main__":
    submit(evaluate_job)
