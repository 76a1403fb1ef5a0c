"""Run with spark-submit; --help lists the options."""

from fnsum.spark.jobs import submit, summarize_job

if __name__ == "__main__":
    submit(summarize_job)
