"""The rows behind a figure, found when they are asked for."""

import polars as pl

from nlg_pipeline.insights.figures import Figure
from nlg_pipeline.insights.study import Study


def rows_behind(study: Study, figure: Figure) -> list[int]:
    frame, tick = study.rows.frame, pl.col("tick")
    if figure.statistic == "rows with no date":
        return frame.filter(tick.is_null() & pl.col("value").is_not_null())["row"].to_list()
    has_value = pl.col("value").is_not_null()
    frame = frame.filter(~has_value if figure.statistic == "rows with no value" else has_value)
    if figure.filter:
        frame = frame.filter(study.rows.matching(figure.filter, frame["row"]))
    if not figure.periods:
        return frame["row"].to_list()
    if study.rows.as_of is not None:
        frame = frame.filter(tick <= study.rows.as_of)
    parts = [frame.filter(tick.is_between(p.first, p.last)) for p in figure.periods]
    if study.cube.is_last and figure.statistic in ("value", "difference", "relative change"):
        for key in ("tick", "clock"):
            if key in frame.columns:
                parts = [part.filter(pl.col(key) == pl.col(key).max()) for part in parts]
    return pl.concat(parts)["row"].unique().sort().to_list()
