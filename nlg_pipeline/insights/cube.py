"""The group-bys: the measure by day, by period, and by member within a period."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from nlg_pipeline.insights.options import Options
from nlg_pipeline.insights.periods import MONTHS, Calendar, Period
from nlg_pipeline.insights.rows import Rows
from nlg_pipeline.insights.units import DIGITS, clean


class Cell(NamedTuple):
    """The measure over some rows."""

    value: float | None
    rows: int  # that have a value
    missing: int  # that have none
    ticks: int  # distinct days with a value
    target: float | None


class Cube:
    """One pass over all the rows gives daily sums. Only two periods' rows are read again."""

    def __init__(self, rows: Rows, options: Options) -> None:
        self.source, self.options = rows, options
        self.is_last = options.aggregation == "last"
        self._cells: dict[Period, Cell] = {}
        daily = self._by_day(rows.frame, []).sort("tick")
        self.undated = int(daily.filter(pl.col("tick").is_null())["rows"].sum())
        self.daily = daily.drop_nulls("tick")
        largest: Any = self.daily.select(pl.max_horizontal("high", -pl.col("low")).max()).item()
        # Where values cancel, what is left below this is the float's noise.
        self.places = max(0, DIGITS - 1 - math.ceil(math.log10(largest or 1)))

    def _by_day(self, frame: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
        value = pl.col("value")
        if "clock" in frame.columns:  # only a day's closing rows count
            closing = pl.col("clock").filter(value.is_not_null()).max().over("tick", *keys)
            frame = frame.filter((pl.col("clock") == closing).fill_null(True))
        sums = [
            value.sum().alias("total"),
            value.count().alias("rows"),
            pl.len().alias("all"),
            value.min().alias("low"),
            value.max().alias("high"),
        ]
        if self.options.ratio:
            sums.append(pl.col("weight").sum())
        if "target" in frame.columns:
            target = pl.col("target")
            aim = target * pl.col("weight") if self.options.ratio else target
            known = value.is_not_null()
            sums += [aim.filter(known).sum(), target.filter(known).count().alias("aimed")]
        days = frame.group_by("tick", *keys).agg(sums)
        return days if self.options.ratio else days.with_columns(weight=pl.col("rows"))

    def _rolled(self, days: pl.DataFrame, keys: list[str], closing: list[str]) -> pl.DataFrame:
        """Daily sums as the measure. With `last`, each `closing` group keeps its last day."""
        lazy, has_value = days.lazy(), pl.col("rows") > 0
        if self.is_last:
            lazy = lazy.filter(
                (pl.col("tick") == pl.col("tick").filter(has_value).max().over(closing)).fill_null(
                    True
                )
            )
        summed = ["total", "weight", "rows", "all", *(["target", "aimed"] * ("aimed" in days))]
        lazy = lazy.group_by(keys).agg(
            pl.col(summed).sum(),
            ticks=has_value.sum(),
            varies=pl.col("low").min() != pl.col("high").max(),
        )
        divisor = pl.lit(1) if self.options.additive else pl.col("weight")
        defined = has_value & (divisor != 0)
        target = pl.lit(None, pl.Float64)
        if "aimed" in days:
            target = pl.when(defined & (pl.col("aimed") == pl.col("rows"))).then(
                pl.col("target") / divisor
            )
        value = pl.when(defined).then(pl.col("total").round(self.places) / divisor)
        return lazy.with_columns(
            value=value.round_sig_figs(DIGITS),
            target=target,
            missing=pl.col("all") - pl.col("rows"),
        ).collect()

    def series(self, calendar: Calendar) -> pl.DataFrame:
        """A row for each period that has any, in order, numbered as `calendar` does."""
        tick = pl.col("tick")
        if calendar.grain in MONTHS:
            day = tick.cast(pl.Date).dt
            month = day.year() * 12 + day.month().cast(pl.Int32) - 1
            index = (month - calendar.first_month) // MONTHS[calendar.grain]
        else:
            index = (tick + 3 - calendar.first_weekday) // 7 if calendar.grain == "week" else tick
        return self._rolled(self.daily.with_columns(index=index), ["index"], ["index"]).sort(
            "index"
        )

    def cell(self, period: Period) -> Cell:
        if period not in self._cells:
            self._cells[period] = self._cell(period)
        return self._cells[period]

    def _cell(self, period: Period) -> Cell:
        days = self.daily.filter(_within(period)).with_columns(index=0)
        found = self._rolled(days, ["index"], ["index"]).select(Cell._fields).rows()
        if not found:
            return Cell(None, 0, 0, 0, None)
        value, rows, missing, ticks, target = found[0]
        value, target = (None if x is None else clean(x) for x in (value, target))
        return Cell(value, rows, missing, ticks, target)

    def members(self, periods: Sequence[Period]) -> dict[str, pl.DataFrame]:
        """For each dimension, a row for each member and `index`, the position in `periods`."""
        frame = self.source.frame.filter(pl.any_horizontal(*map(_within, periods)))
        columns = self.source.members(self.options.by, frame["row"])
        index = pl.coalesce(pl.when(_within(p)).then(n) for n, p in enumerate(periods))
        together = bool(self.options.across)  # a balance is the sum of one day's rows
        found = {}
        for column in columns:
            days = self._by_day(frame.with_columns(member=column), ["member"])
            keys = ["index", "member"]
            found[column.name] = self._rolled(
                days.with_columns(index=index), keys, keys[:1] if together else keys
            )
        return found


def _within(period: Period) -> pl.Expr:
    return pl.col("tick").is_between(period.first, period.last)
