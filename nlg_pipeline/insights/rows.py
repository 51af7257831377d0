"""The table's rows as numbers in time: read, filtered, and put on one basis."""

import re
from dataclasses import dataclass
from typing import Any

import polars as pl

from nlg_pipeline.insights import units
from nlg_pipeline.insights.cells import Cells, Numbers
from nlg_pipeline.insights.options import Basis, Options
from nlg_pipeline.insights.periods import Unit, calendar_for
from nlg_pipeline.insights.tables import Table, open_table
from nlg_pipeline.language.parsing import to_decimal
from nlg_pipeline.plan.errors import InputError, Rejected

MIN_TIMES = 4


@dataclass
class Rows:
    """`frame` has `row`, `tick` and `value`, and if needed `weight`, `target` and `clock`."""

    table: Table
    cells: Cells
    frame: pl.DataFrame
    labelled: Unit | None
    rate: bool  # the values are fractions, to be told as percentages
    target: float | None
    as_of: int | None
    rebased: list[tuple[int, Basis]]  # each with its tick
    unfinished: int | None = None  # a last day that is left out, as it is not over

    def members(self, names: list[str], positions: pl.Series | None) -> pl.DataFrame:
        columns = self.table.fetch(names, positions)
        return pl.DataFrame(
            {c.name: c.to_frame("member").select(self.cells.member(c)).to_series() for c in columns}
        )

    def matching(self, where: dict[str, list[Any]], positions: pl.Series | None) -> pl.Series:
        columns = self.members(list(where), positions)
        tests = [
            column.is_in(pl.Series(where[column.name], dtype=pl.String).implode(), nulls_equal=True)
            for column in columns
        ]
        return pl.DataFrame(tests).select(pl.all_horizontal(pl.all())).to_series()


def read_rows(data: Any, options: Options, unit: str | None, **reading: str | None) -> Rows:
    measured = list(options.ratio or [str(options.measure)])
    aimed = [options.target] if _names_column(options.target) else []
    timed = [options.time] if options.time else []
    filters = [*options.where, *(name for basis in options.basis for name in basis.where)]
    table = open_table(data, [*measured, *timed, *aimed, *options.by, *filters], **reading)
    table.require("ratio" if options.ratio else "measure", measured)
    for option, names in {"time": timed, "target": aimed, "by": options.by}.items():
        table.require(option, names)
    table.require("where", filters)
    cells = Cells(table.name, options)
    raw = table.fetch(list(dict.fromkeys([*measured, *timed, *aimed])), None)
    numbers = cells.numbers(raw.get_column(measured[0]), units.currency_of(unit))
    columns = {"value": numbers.values}
    if options.ratio:
        columns["weight"] = cells.numbers(raw.get_column(measured[1])).values
    rate, divisor = _scale(numbers, columns.get("weight"), unit, table)
    if aimed:
        target = cells.numbers(raw.get_column(aimed[0]), units.currency_of(unit))
        own = 1 if target.percent else _target_divisor(target.values.max(), rate, divisor, options)
        columns["target"] = target.values / own
    if divisor != 1:
        columns["value"] = numbers.values / divisor
    labelled = None
    if options.time:
        columns["tick"], labelled, clock = cells.times(raw.get_column(options.time))
        columns |= {"clock": clock} if clock is not None and options.aggregate == "last" else {}
    else:
        columns["tick"] = pl.zeros(len(raw), pl.Int32, eager=True)
    rebased = [(_tick(cells, "basis", b.date, labelled)[0], b) for b in options.basis]
    rows = Rows(
        table,
        cells,
        pl.DataFrame(columns).with_row_index("row"),
        labelled,
        rate,
        None if aimed else _target(options, rate, divisor),
        None if options.as_of is None else _tick(cells, "as_of", options.as_of, labelled)[1],
        rebased,
    )
    rows.frame = _prepared(rows, options)
    if options.time and options.aggregation != "last":
        _leave_out_an_unfinished_day(rows, raw.get_column(options.time))
    if options.where and rows.frame.is_empty():
        table.warnings.append("no row meets `where`. Its values must match the cells, in case too.")
    return rows


def _leave_out_an_unfinished_day(rows: Rows, times: pl.Series) -> None:
    """A day whose rows stop at 10:00, when the others run to 23:00, would look like a fall."""
    last: Any = rows.frame["tick"].max()
    if last is None or rows.labelled or rows.as_of not in (None, last) or times.dtype == pl.Date:
        return
    recent = rows.frame.select("tick", "row").filter(pl.col("tick") > last - 15)
    minutes = rows.cells.minutes(times.gather(recent["row"]))
    if not minutes.max():
        return
    days = recent.with_columns(minute=minutes.fill_null(0)).group_by("tick")
    closes = days.agg(pl.col("minute").max(), times=pl.col("minute").n_unique()).sort("tick")
    usual = closes["minute"].to_list()
    close = usual.pop()
    # Days with only a few rows show no closing time.
    is_busy = closes["times"][:-1].sum() >= MIN_TIMES * len(usual)
    if usual and is_busy and min(usual) - close >= max(60, (max(usual) - min(usual)) / 2):
        rows.unfinished, rows.as_of = last, closes["tick"][-2]


def _names_column(target: Any) -> bool:
    return isinstance(target, str) and not re.match(
        r"\W*([A-Z]{1,3}\W+)?\d[\d\W]*[万亿元]*$", target
    )


def _prepared(rows: Rows, options: Options) -> pl.DataFrame:
    frame, value = rows.frame, pl.col("value")
    for tick, basis in rows.rebased:
        if basis.multiplier:
            affected = pl.col("tick") < tick
            if basis.where:
                affected &= pl.lit(rows.matching(basis.where, None))
            frame = frame.with_columns(
                value * pl.when(affected).then(basis.multiplier).otherwise(1)
            )
    if options.ratio and (frame["value"].has_nulls() or frame["weight"].has_nulls()):
        known = value.is_not_null() & pl.col("weight").is_not_null()  # or the ratio would tilt
        frame = frame.with_columns(pl.when(known).then(pl.col("value", "weight")))
    return frame.filter(rows.matching(options.where, None)) if options.where else frame


def _scale(
    numbers: Numbers, weights: pl.Series | None, unit: str | None, table: Table
) -> tuple[bool, float]:
    """Whether the measure is a rate, and what turns its values into fractions."""
    kind, values = units.percent_kind(unit), numbers.values
    if weights is not None:
        is_part = not unit and ((values >= 0) & (values <= weights)).all()
        return bool(kind or is_part), 1
    if numbers.percent or kind != units.PERCENT:
        return bool(kind or numbers.percent), 100 if kind == "%" and not numbers.percent else 1
    largest: Any = values.abs().max() or 0
    if 0 < largest < 2:
        reading, other = ("50%", "'%'") if largest <= 1 else ("0.5%", "fraction")
        table.warnings.append(
            f"in {values.name!r}, 0.5 is read as {reading}. If that is wrong, give --unit {other}."
        )
    return True, 100 if largest > 1 else 1


def _target_divisor(target: Any, rate: bool, divisor: float, options: Options) -> float:
    """A rate's target is on the column's scale. Against a fraction, 12 can only mean 12%."""
    stated = options.unit == units.FRACTION
    return 100 if rate and divisor == 1 and abs(target or 0) >= 2 and not stated else divisor


def _target(options: Options, rate: bool, divisor: float) -> float | None:
    if options.target is None:
        return None
    plain = None if "," in str(options.target) else "en-US"  # in an option, 1.125 is a decimal
    try:
        target = float(to_decimal(options.target, options.locale or plain))
    except Rejected as error:
        raise InputError(f"target: {error.reason}.") from None
    if not str(options.target).strip().endswith("%"):
        return units.clean(target / _target_divisor(target, rate, divisor, options))
    if not rate:
        raise InputError("target: is a percentage, and the measure is not. Give --unit percent.")
    return target


def _tick(cells: Cells, option: str, value: Any, labelled: Unit | None) -> tuple[int, int]:
    """The first and last tick of a date or a period that the user names."""
    try:
        tick, grain = cells.moment(value)
    except Rejected as error:
        raise InputError(f"{option}: {error.reason}.") from None
    if (grain == "step") != (labelled == "step"):
        kind = "a period's number, as the time column does" if labelled == "step" else "a date"
        raise InputError(f"{option}: is {str(value)!r}. Give {kind}.")
    if grain == "week":
        return tick, tick + 6
    return tick, calendar_for(grain or "day", cells.options).around(tick).last
