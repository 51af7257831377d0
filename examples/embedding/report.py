"""An HTML report in which each chart and its commentary come from the same rows.

python examples/embedding/report.py report.html
"""

import sys
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nlg_pipeline.embedding import NlgExtension

HERE = Path(__file__).parent


def section(title, rows, by=None):
    return {"title": title, "rows": rows, "by": by, "bars": rows.groupby("month")["revenue"].sum()}


def render(revenue):
    environment = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[NlgExtension],
    )
    regions = [section(region, rows) for region, rows in revenue.groupby("region")]
    sections = [section("All regions", revenue, by="region"), *regions]
    return environment.get_template("report.html.jinja").render(sections=sections)


if __name__ == "__main__":
    page = render(pd.read_csv(HERE / "revenue.csv"))
    Path(sys.argv[1] if sys.argv[1:] else "report.html").write_text(page, encoding="utf-8")
