"""The rows behind a figure, found when they are asked for."""

import polars as pl

from nlg_pipeline.insights.figures import Figure
from nlg_pipeline.insights.study import Study

_VALUE = pl.col("value")
# These set a member against the others, so every member's rows are behind them.
_OF_THE_WHOLE = ("share", "share of the base", "rank")
_OF_MANY = ("changes", "next", "other", "periods", "members")  # how such statistics begin


def rows_behind(study: Study, figure: Figure) -> list[int]:
    if figure.statistic == "target" and study.rows.target is not None:
        return []  # it was declared
    if figure.statistic == "rows with no date":
        undated = study.rows.frame.filter(pl.col("tick").is_null(), _VALUE.is_not_null())
        return undated["row"].to_list()
    parts = [study.cube.rows_in([period]) for period in figure.periods] or [study.rows.frame]
    found = pl.concat([_used(study, figure, part) for part in parts])
    return found["row"].unique().sort().to_list()


def _used(study: Study, figure: Figure, rows: pl.DataFrame) -> pl.DataFrame:
    if figure.statistic == "rows with no value":
        return rows.filter(_VALUE.is_null())
    rows = rows.filter(_VALUE.is_not_null())
    # A stretch of several periods, or members that each close on their own day, keep every row.
    one_close = study.cube.is_last and not figure.statistic.startswith(_OF_MANY)
    if one_close and not study.separate:
        rows = _closing(rows)
    if figure.filter and figure.statistic not in _OF_THE_WHOLE:
        rows = rows.filter(study.rows.matching(figure.filter, rows["row"]))
    is_one_member = study.separate and figure.statistic not in _OF_THE_WHOLE
    return _closing(rows) if one_close and is_one_member else rows


def _closing(rows: pl.DataFrame) -> pl.DataFrame:
    for key in ("tick", "clock"):
        if key in rows.columns:
            rows = rows.filter(pl.col(key) == pl.col(key).max())
    return rows
