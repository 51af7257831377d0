"""The group-bys: the measure by day, by period, and by member within a period."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl

from nlg_pipeline.insights.options import Options
from nlg_pipeline.insights.periods import MONTHS, Calendar, Period
from nlg_pipeline.insights.rows import Rows
from nlg_pipeline.insights.units import DIGITS, clean

_TICK, _VALUE, _HAS_VALUE = pl.col("tick"), pl.col("value"), pl.col("rows") > 0


class Cell(NamedTuple):
    """The measure over some rows."""

    value: float | None = None
    rows: int = 0  # that have a value
    missing: int = 0  # that have none
    ticks: int = 0  # distinct days with a value
    target: float | None = None


class Cube:
    """One pass over all the rows gives daily sums. Only two periods' rows are read again."""

    def __init__(self, rows: Rows, options: Options) -> None:
        self.source, self.options = rows, options
        self.is_last = options.aggregation == "last"
        self._has_target = "target" in rows.frame.columns
        self._kept: list[pl.Expr] = []
        self._cells: dict[Period, Cell] = {}
        ends: Any = rows.frame["value"].min(), rows.frame["value"].max()
        largest = max(abs(end or 0) for end in ends)
        # Where values cancel, what is left below this is the float's noise.
        self.places = max(0, DIGITS - 1 - math.ceil(math.log10(largest or 1)))
        daily = self._sums(rows.frame.lazy(), ["tick"]).sort("tick").collect(engine="in-memory")
        undated = daily["tick"].null_count()  # one row at most, and it sorts first
        self.undated = int(daily["rows"][:undated].sum())
        self.daily = daily[undated:]

    def keep(self, ticks: pl.Expr) -> None:
        self._kept.append(ticks)
        self.daily = self.daily.filter(ticks)

    def rows_in(self, periods: Sequence[Period]) -> pl.DataFrame:
        if not self.options.time:
            return self.source.frame
        return self.source.frame.filter(pl.any_horizontal(*map(_within, periods)), *self._kept)

    def _sums(self, rows: pl.LazyFrame, keys: list[str]) -> pl.LazyFrame:
        """What can be added up further. A mean and a ratio are both `total` over `weight`."""
        known = _VALUE.is_not_null()
        if "clock" in self.source.frame.columns:  # only a day's closing rows count
            closing = pl.col("clock").filter(known).max().over(keys)
            rows = rows.filter((pl.col("clock") == closing).fill_null(True))
        sums = {"total": _VALUE.sum(), "all": pl.len()}
        if self.source.frame["value"].has_nulls():
            sums["rows"] = _VALUE.count()
        if self.is_last:
            sums |= {"low": _VALUE.min(), "high": _VALUE.max()}
        if self.options.ratio:
            sums["weight"] = pl.col("weight").sum()
        if self._has_target:
            target = pl.col("target")
            aim = target * pl.col("weight") if self.options.ratio else target
            sums |= {"target": aim.filter(known).sum(), "aimed": target.filter(known).count()}
        counted = pl.col("rows" if "rows" in sums else "all")
        implied = {name: counted for name in ("rows", "weight") if name not in sums}
        return rows.group_by(keys).agg(**sums).with_columns(**implied)

    def _rolled(self, days: pl.LazyFrame, keys: list[str], closing: list[str]) -> pl.LazyFrame:
        """Daily sums over longer periods. With `last`, each `closing` group keeps its last day."""
        more = {"ticks": _HAS_VALUE.sum()}
        if self.is_last:
            last = _TICK.filter(_HAS_VALUE).max().over(closing)
            days = days.filter((last == _TICK).fill_null(True))
            more["varies"] = pl.col("low").min() != pl.col("high").max()
        summed = ["total", "weight", "rows", "all", *(["target", "aimed"] * self._has_target)]
        return days.group_by(keys).agg(pl.col(summed).sum(), **more)

    def _valued(self, sums: pl.LazyFrame) -> pl.LazyFrame:
        divisor = pl.lit(1) if self.options.additive else pl.col("weight")
        defined = _HAS_VALUE & (divisor != 0)
        target = pl.lit(None, pl.Float64)
        if self._has_target:
            every_row = pl.col("aimed") == pl.col("rows")
            target = pl.when(defined & every_row).then(pl.col("target") / divisor)
        value = pl.when(defined).then(pl.col("total").round(self.places) / divisor)
        missing = pl.col("all") - pl.col("rows")
        return sums.with_columns(value=value.round_sig_figs(DIGITS), target=target, missing=missing)

    def series(self, calendar: Calendar) -> pl.DataFrame:
        """A row for each period that has any, in order, numbered as `calendar` does."""
        if calendar.grain in MONTHS:
            day = _TICK.cast(pl.Date).dt
            month = day.year() * 12 + day.month().cast(pl.Int32) - 1
            index = (month - calendar.first_month) // MONTHS[calendar.grain]
        else:
            index = (_TICK + 3 - calendar.first_weekday) // 7 if calendar.grain == "week" else _TICK
        periods = self._rolled(self.daily.lazy().with_columns(index=index), ["index"], ["index"])
        return self._valued(periods).sort("index").collect(engine="in-memory")

    def cell(self, period: Period) -> Cell:
        if period not in self._cells:
            days = self.daily.lazy().filter(_within(period)).with_columns(index=0)
            query = self._valued(self._rolled(days, ["index"], ["index"])).select(Cell._fields)
            found = query.collect(engine="in-memory").rows()
            cell = Cell(*found[0]) if found else Cell()
            value, target = (None if x is None else clean(x) for x in (cell.value, cell.target))
            self._cells[period] = cell._replace(value=value, target=target)
        return self._cells[period]

    def members(self, periods: Sequence[Period]) -> dict[str, pl.DataFrame]:
        """For each dimension, its members from the highest `now` down. `then` is the earlier."""
        index = pl.coalesce(pl.when(_within(p)).then(n) for n, p in enumerate(periods))
        frame = self.rows_in(periods).with_columns(index=index)
        is_every_row = len(frame) == len(self.source.frame) and not self.options.where
        columns = self.source.table.fetch(self.options.by, None if is_every_row else frame["row"])
        queries = [self._by_member(frame, column, len(periods)) for column in columns]
        found = pl.collect_all(queries, engine="in-memory")
        return dict(zip(self.options.by, found, strict=True))

    def _by_member(self, frame: pl.DataFrame, column: pl.Series, periods: int) -> pl.LazyFrame:
        rows = frame.hstack([column.alias("member")]).lazy()
        member, keys = self.source.cells.member(column).alias("member"), ["index", "member"]
        if self.is_last:
            days = self._sums(rows.with_columns(member), ["tick", *keys])
            # Balances are summed on one day; members that share no total each have their own.
            sums = self._rolled(days, keys, keys[:1] if self.options.across else keys)
        else:  # it is quicker to tidy each spelling of a name once, and then to merge them
            spellings = self._sums(rows, keys[periods == 1 :]).with_columns(member)
            spellings = spellings.with_columns(index=0) if periods == 1 else spellings
            sums = self._rolled(spellings, keys, keys).with_columns(varies=False)
        sides = [
            pl.col(source).filter(pl.col("index") == n).first().alias(f"{when}{suffix}")
            for n, when in enumerate(("now", "then"))
            for source, suffix in (("value", ""), ("weight", "_weight"), ("all", "_rows"))
        ]
        return (
            self._valued(sums)
            .group_by("member")
            .agg(*sides, pl.col("varies").any())
            .sort("now", "member", descending=[True, False], nulls_last=True)
        )


def _within(period: Period) -> pl.Expr:
    return _TICK.is_between(period.first, period.last)
