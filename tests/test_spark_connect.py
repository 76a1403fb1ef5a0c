import json
import subprocess
import sys

from conftest import HARBOURLIGHT

import fnsum

# A process holds one kind of session, so this one runs apart from the other Spark tests.
PROGRAM = """
import json, sys
from pathlib import Path
from pyspark.sql import SparkSession
from fnsum.corpus import load_split
from fnsum.methods import find_model
from fnsum.pipeline import Summarizer
from fnsum.settings import Settings
from fnsum.spark.features import extract_features
from fnsum.spark.frames import summarize_files
from fnsum.training.feature_store import FeatureStore

report, split, features = sys.argv[1:]
spark = (
    SparkSession.builder.remote("local[2]")
    .config("spark.connect.grpc.binding.address", "127.0.0.1")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .getOrCreate()
)
assert "connect" in type(spark).__module__
store = FeatureStore(Path(features), find_model("muse", None), Settings())
extract_features(spark, store, load_split(Path(split))[:1])
row = summarize_files(spark, [Path(report)], Summarizer.create()).first()
print(json.dumps(row.asDict(True)))
"""


def test_features_and_summaries_need_no_spark_context(corpus, tmp_path):
    arguments = [HARBOURLIGHT, corpus / "training", tmp_path]
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, *arguments], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == fnsum.summarize(HARBOURLIGHT).to_record()
    assert len(list(tmp_path.glob("100-*.npz"))) == 1
