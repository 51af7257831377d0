"""Writes a report for each match in a Spark DataFrame, as JSON Lines.

    python examples/embedding/spark_job.py OUT_FOLDER

Run so, it uses two local cores and listens on loopback alone. On a cluster, call `with_reports`
from your own job, and install nlg-pipeline on every executor.
"""

import os
import sys
from pathlib import Path

from pyspark.sql import SparkSession

from nlg_pipeline import Pipeline

RESULTS = "date date, home string, away string, home_goals int, away_goals int"


def with_reports(results, pipeline):
    """`pipeline` is pickled as its settings, and each executor compiles the domain for itself."""

    def write(rows):
        for row in rows:
            score = [row.home_goals, row.away_goals]
            match = {"date": row.date, "home": row.home, "away": row.away, "score": score}
            (outcome,) = pipeline.generate_many([match])  # a bad row must not fail the task
            reason = outcome.reason and outcome.reason.removeprefix("record 0: ")
            yield *row, outcome.status, outcome.text, reason

    schema = f"{RESULTS}, status string, text string, reason string"
    return results.rdd.mapPartitions(write).toDF(schema)


def local_session():
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["PYSPARK_PYTHON"] = sys.executable
    builder = SparkSession.builder.master("local[2]").appName("match reports")
    return builder.config("spark.driver.host", "127.0.0.1").config("spark.ui.enabled", False)


if __name__ == "__main__":
    # A fixed as-of date keeps the text the same if a task is run again after midnight.
    football = Pipeline.load("football", length="brief", as_of="2026-03-22")
    source = Path(__file__).resolve().with_name("results.csv")
    with local_session().getOrCreate() as spark:
        results = spark.read.csv(str(source), RESULTS, header=True).repartition(2)
        with_reports(results, football).write.json(sys.argv[1] if sys.argv[1:] else "reports")
