import csv
import importlib.util
import io
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html

from nlg_pipeline import Pipeline

EXAMPLES = Path(__file__).parents[2] / "examples" / "embedding"


def run(name, monkeypatch, *arguments):
    pytest.importorskip("pandas")
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def table(name):
    return list(csv.DictReader(io.StringIO((EXAMPLES / name).read_text())))


def expected(rows, **options):
    matches = (
        {key: row[key] for key in ("date", "home", "away")}
        | {"score": [row["home_goals"], row["away_goals"]]}
        for row in rows
    )
    return [one.text for one in Pipeline.load("football", **options).generate_many(matches)]


def test_each_commentary_agrees_with_its_chart(tmp_path, monkeypatch):
    run("report.py", monkeypatch, tmp_path / "report.html")
    sections = html.parse(tmp_path / "report.html").findall(".//section")
    latest = {
        r["region"]: int(r["revenue"]) for r in table("revenue.csv") if r["month"] == "2026-03"
    }
    latest["All regions"] = sum(latest.values())
    assert len(sections) == len(latest)
    for section in sections:
        figure = f"${latest[section.findtext('h2')]:,}"
        assert len(section.findall(".//rect")) == 15
        assert section.findtext(".//g[@class='latest']/text") == figure
        assert figure in section.findtext("p")


def test_a_column_of_text_keeps_to_its_rows(monkeypatch, capsys):
    run("column.py", monkeypatch)
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["text"] or None for row in rows] == expected(
        table("results.csv"), length="headline"
    )
    assert [n for n, row in enumerate(rows) if row["reason"]] == [4]


@pytest.mark.skipif(not importlib.util.find_spec("pyspark"), reason="pyspark is not installed")
@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java 17 or later")
def test_spark_writes_what_one_process_would(tmp_path):
    quick_start = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    command = [sys.executable, EXAMPLES / "spark_job.py", tmp_path / "out"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | quick_start, capture_output=True, timeout=300
    )
    assert done.returncode == 0, done.stderr.decode()[-3_000:]
    parts = list((tmp_path / "out").glob("*.json"))
    rows = [json.loads(line) for part in parts for line in part.read_text().splitlines()]
    assert (len(parts), len(rows)) == (2, 6)
    assert [row.get("text") for row in rows] == expected(rows, length="brief", as_of="2026-03-22")
    assert sorted(row["status"] for row in rows) == ["ok"] * 5 + ["rejected"]
