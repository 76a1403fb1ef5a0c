import json
import subprocess
import sys

from conftest import HARBOURLIGHT, ROOT

import fnsum

# A process holds one kind of session, so this one runs apart from the other Spark tests.
PROGRAM = """
import json, runpy, sys
from unittest.mock import Mock
from pathlib import Path
from pyspark.sql import SparkSession
from fnsum.corpus import load_split
from fnsum.methods import find_model
from fnsum.pipeline import Summarizer
from fnsum.settings import Settings
from fnsum.spark.features import extract_features
from fnsum.spark.frames import summarize_files
from fnsum.training.feature_store import FeatureStore

report, split, features, notebook = sys.argv[1:]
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

widgets = {"reports": str(Path(report).parent), "table": "summaries"}
dbutils = Mock(**{"widgets.get": widgets.get})
for _ in range(2):
    shown = []
    displays = {"display": shown.append, "displayHTML": shown.append}
    runpy.run_path(notebook, {"spark": spark, "dbutils": dbutils, **displays})
print(json.dumps([row.asDict(True), [list(each) for each in shown[0].collect()], shown[1]]))
"""


def test_features_summaries_and_the_notebook_need_no_spark_context(corpus, tmp_path):
    arguments = [HARBOURLIGHT, corpus / "training", tmp_path, ROOT / "jobs/databricks_notebook.py"]
    command = [sys.executable, "-c", PROGRAM, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=400, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    record, table, frame = json.loads(done.stdout.splitlines()[-1])
    assert record == fnsum.summarize(HARBOURLIGHT).to_record()
    assert len(list(tmp_path.glob("100-*.npz"))) == 1
    assert [row[2] for row in table] == ["ok"] * 3  # the second run appended nothing
    assert "Harbourlight Ferries plc" in [row[0] for row in table]
    assert frame.startswith("<iframe")
