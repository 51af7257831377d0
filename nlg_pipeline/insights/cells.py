"""Whole columns of numbers, times and members.

`language.parsing` decides what a spelling means. It is asked once for each distinct shape, and
Polars applies its answer to the rows.
"""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

import polars as pl

from nlg_pipeline.insights.options import Options
from nlg_pipeline.insights.periods import Unit, calendar_for, tick_of
from nlg_pipeline.language.parsing import to_amount, to_date, to_datetime, to_decimal
from nlg_pipeline.language.parsing.numbers import MAX_EXPONENT
from nlg_pipeline.plan.errors import InputError, Rejected

T = TypeVar("T")

# "NA" and "None" are missing figures, but as members they may be North America or a real answer.
BLANK = ("", "NULL", "null", "\\N")
MISSING = (*BLANK, "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "None", "-", "–", "—", "..")
FIRST_YEAR, LAST_YEAR = 1000, 9000

_PLAIN = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
_EITHER_WAY = r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$"
_CLOCK = r"(?i)(?:T|,? (?:at )?)[0-9]{1,2}:[0-9]{2}.*$"
_SIGN = re.compile(r"%|[A-Z]{0,3}[$£€¥₹₩₽]|[A-Z]{3}")
_QUARTER = re.compile(r"(?i)(FY ?)?(\d{4})[-/ ]?Q([1-4])|Q([1-4])[-/ ]?(FY ?)?(\d{4})")
_MONTH = re.compile(r"(\d{4})(?:[-/.M年] ?(\d{1,2})月?|(\d\d))|(\d{1,2})[-/.](\d{4})")
_NAMED_MONTH = re.compile(r"[^\W\d]{3,}\.?[-/ ]\d{4}")
_WEEK = re.compile(r"(?i)(\d{4})-?W(\d\d?)")
_STEP = re.compile(r"(?i)(?:(?:day|week|wk|w|month|period|round) ?)?(\d{1,4})(?:\.0+)?")


class Numbers(NamedTuple):
    values: pl.Series
    percent: bool = False  # the cells had a per cent sign, so the values are fractions


class Times(NamedTuple):
    ticks: pl.Series
    labelled: Unit | None  # the grain that the cells name, if they name more than a day
    clock: pl.Series | None  # orders the rows of one day


@dataclass(frozen=True)
class Cells:
    """Reads the columns of one table."""

    table: str
    options: Options

    def numbers(self, column: pl.Series, currency: str | None = None) -> Numbers:
        if column.dtype == pl.Float32:  # 19.99, not 19.989999771
            column = column.cast(pl.String).cast(pl.Float64)
        if column.dtype.is_numeric() or column.dtype == pl.Boolean:
            values, percent = column.cast(pl.Float64), False
            if marks := [float(mark) for mark in self.options.null if re.match(_PLAIN, mark)]:
                values = values.replace(marks, None)
        else:
            values, percent = self._spelt(self._text(column), currency)
        if not column.dtype.is_integer() and values.is_nan().any():
            values = values.fill_nan(None)
        if max(abs(_number(values.min())), abs(_number(values.max()))) > 10.0**MAX_EXPONENT:
            worst = values.abs().arg_max() or 0
            raise self._error(column, worst, f"{column[worst]!r} is too large; correct the value")
        return Numbers(values, percent)

    def times(self, column: pl.Series) -> Times:
        if column.dtype == pl.Date or column.dtype == pl.Datetime:
            ticks = column.dt.date().to_physical()
            for tick in (ticks.min(), ticks.max()):
                if not tick_of(_FIRST_DAY) <= _number(tick) <= tick_of(_LAST_DAY):
                    raise self._error(column, ticks.index_of(tick) or 0, _OUT_OF_RANGE)
            return Times(ticks, None, column.to_physical() if column.dtype != pl.Date else None)
        if column.dtype.is_float():
            column = column.fill_nan(None)
        self._refuse_odd_type(column)
        column = column.cast(pl.String)
        distinct = column.unique().drop_nulls()
        try:
            ticks, labelled, clock = self._spelt_times(distinct)
        except InputError:
            return self._spelt_times(column)  # again, to name the row
        if clock is not None:
            clock = _mapped(column, distinct, clock, pl.Float64)
        return Times(_mapped(column, distinct, ticks, pl.Int32), labelled, clock)

    def _spelt_times(self, column: pl.Series) -> Times:
        text = self._text(column)
        clock = None
        if text.str.contains(":", literal=True).any():
            clock = self._clock(text) if self.options.aggregate == "last" else None
            text = text.str.replace(_CLOCK, "")
        distinct = text.drop_nulls().unique(maintain_order=True).to_list()
        locale = self.options.locale or _date_order(distinct)
        read = [self._at(text, cell, lambda c: self.moment(c, locale)) for cell in distinct]
        grains = [grain for _, grain in read]
        for cell, grain in zip(distinct, grains, strict=True):
            if grain != grains[0]:
                problem = f"{cell!r} is not the same kind of time as {distinct[0]!r}; correct one"
                raise self._error(text, text.index_of(cell) or 0, problem)
        ticks = _mapped(text, distinct, [tick for tick, _ in read], pl.Int32)
        return Times(ticks, grains[0] if grains else None, clock)

    def member(self, column: pl.Series) -> pl.Expr:
        """Tidies a column called `member` into text, so that 3 and "3" are one. Empty is None."""
        self._refuse_odd_type(column)
        member = pl.col("member")
        if column.dtype.is_float():
            return member.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        text = member.cast(pl.String).str.replace_all(r"\s+", " ").str.strip_chars()
        return pl.when(~text.is_in([*BLANK, *self.options.null])).then(text)

    def moment(self, cell: Any, locale: str | None = None) -> tuple[int, Unit | None]:
        """The first tick of a date, or of a labelled period such as 2026-Q1, and its grain."""
        text = " ".join(str(cell).split())
        locale = locale or self.options.locale
        if step := _STEP.fullmatch(text):
            if int(step[1]) < FIRST_YEAR:
                return int(step[1]), "step"
            return self._fiscal("year", min(int(step[1]), LAST_YEAR + 1), 1), "year"
        if quarter := _QUARTER.fullmatch(text):
            year, number = quarter[2] or quarter[6], quarter[3] or quarter[4]
            return self._fiscal("quarter", int(year), int(number)), "quarter"
        day, grain = _day(cell if isinstance(cell, datetime.date) else text, locale)
        if not _FIRST_DAY <= day <= _LAST_DAY:
            raise Rejected(_OUT_OF_RANGE)
        return tick_of(day), grain

    def _fiscal(self, grain: Unit, year: int, number: int) -> int:
        """Under a fiscal calendar, years and quarters in the data are its own."""
        if not FIRST_YEAR <= year <= LAST_YEAR:
            raise Rejected(_OUT_OF_RANGE)
        calendar = calendar_for(grain, self.options)
        year -= bool(calendar.first_month and calendar.named_for_end)
        return calendar.period(year * 4 + number - 1 if grain == "quarter" else year).first

    def minutes(self, column: pl.Series) -> pl.Series:
        """The time of day as it is written, to the minute."""
        if column.dtype == pl.Datetime:
            return column.dt.hour().cast(pl.Int32) * 60 + column.dt.minute()
        clocks = column.cast(pl.String).str.extract(_CLOCK, 0)
        hours = clocks.str.extract(r"([0-9]+):").cast(pl.Int32)
        half = clocks.str.extract(r"(?i)([ap])\.?m").str.to_lowercase()
        hours = (hours % 12 + (half == "p").cast(pl.Int32) * 12).fill_null(hours)
        return hours * 60 + clocks.str.extract(r":([0-9]{2})").cast(pl.Int32)

    def _clock(self, text: pl.Series) -> pl.Series:
        clocks = text.str.extract(_CLOCK, 0)
        distinct = clocks.drop_nulls().unique().to_list()

        def seconds(clock: str) -> float:
            moment = to_datetime("2000-01-01" + clock)
            return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()

        read = [self._at(clocks, clock, seconds) for clock in distinct]
        return _mapped(clocks, distinct, read, pl.Float64).fill_null(0)

    def _refuse_odd_type(self, column: pl.Series) -> None:
        if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary, pl.Duration):
            raise self._error(column, 0, f"holds values of type {column.dtype}; give plain ones")

    def _text(self, column: pl.Series) -> pl.Series:
        self._refuse_odd_type(column)
        text = column.cast(pl.String).str.strip_chars()
        blank = text.is_in([*MISSING, *self.options.null])
        return text.set(blank.fill_null(False), None) if blank.any() else text

    def _spelt(self, text: pl.Series, currency: str | None) -> Numbers:
        plain = text.str.contains(_PLAIN).fill_null(True)
        doubtful = text.str.contains(_EITHER_WAY).fill_null(False)
        if plain.all() and not doubtful.any():
            return Numbers(text.cast(pl.Float64))
        locale = self.options.locale or _decimal_mark(text)
        spelt = text.set(plain & ~doubtful, None)
        # Cells of one shape differ only in their digits, unless there is an exponent.
        exact = spelt.str.contains(r"[0-9][eE][-+]?[0-9]|[０-９]").fill_null(False)
        shapes = spelt.zip_with(exact, spelt.str.replace_all("[1-9]", "1"))
        firsts = shapes.arg_unique().to_list()
        samples = [spelt[position] for position in firsts if spelt[position] is not None]

        def read(cell: str) -> Decimal:
            return to_amount(cell, currency, locale) if currency else to_decimal(cell, locale)

        # A value is its digits over a power of ten. Division by that is exact to the last bit.
        divisors = []
        for cell in samples:
            value = self._at(text, cell, read)
            own = Decimal(re.sub("[^0-9]", "", cell) or 1)
            divisors.append(float(own / value) if value else float("inf"))
        digits = spelt.str.replace_all("[^0-9]", "").cast(pl.Float64, strict=False).fill_null(1)
        keys = [shapes[position] for position in firsts if spelt[position] is not None]
        values = digits / _mapped(shapes, keys, divisors, pl.Float64)
        values = values.zip_with(spelt.is_not_null(), text.cast(pl.Float64, strict=False))
        return Numbers(values, not currency and self._one_unit(text, samples) == "%")

    def _one_unit(self, text: pl.Series, samples: list[str]) -> str | None:
        signs = {found[0]: cell for cell in samples if (found := _SIGN.search(cell))}
        if "%" in signs:  # 7 beside 7% could be either
            bare = text.filter(~text.str.contains("%") & text.str.contains("[1-9]"))
            signs |= {"": bare[0]} if len(bare) else {}
        if len(signs) > 1:
            one, other, *_ = signs.values()
            problem = f"{other!r} and {one!r} are in different units; convert them to one"
            raise self._error(text, text.index_of(other) or 0, problem)
        return next(iter(signs), None)

    def _at(self, column: pl.Series, cell: str, read: Callable[[str], T]) -> T:
        try:
            return read(cell)
        except Rejected as error:
            raise self._error(column, column.index_of(cell) or 0, error.reason) from None

    def _error(self, column: pl.Series, position: int, problem: str) -> InputError:
        return InputError(f"{self.table}, row {position + 1}, column {column.name!r}: {problem}.")


_FIRST_DAY, _LAST_DAY = datetime.date(FIRST_YEAR, 1, 1), datetime.date(LAST_YEAR, 12, 31)
_OUT_OF_RANGE = (
    f"the year is not between {FIRST_YEAR} and {LAST_YEAR}; correct it or leave it empty"
)


def _number(value: Any) -> float:
    return float(value or 0)


def _mapped(column: pl.Series, old: Any, new: Any, kind: Any) -> pl.Series:
    before, after = pl.Series(old, dtype=pl.String), pl.Series(new, dtype=kind)
    return column.replace_strict(before, after, default=None, return_dtype=kind)


def _day(cell: Any, locale: str | None) -> tuple[datetime.date, Unit | None]:
    try:
        if week := _WEEK.fullmatch(str(cell)):
            return datetime.date.fromisocalendar(int(week[1]), int(week[2]), 1), "week"
        if month := _MONTH.fullmatch(str(cell)):
            number = month[2] or month[3] or month[4]
            return datetime.date(int(month[1] or month[5]), int(number), 1), "month"
        if _NAMED_MONTH.fullmatch(str(cell)):
            return to_date(f"1 {cell}", locale), "month"
    except (ValueError, Rejected):
        pass  # the date reader says what is wrong with it
    return to_date(cell, locale), None


def _decimal_mark(text: pl.Series) -> str | None:
    """A locale for 1.234, if other cells of the column all show which mark is the decimal one."""
    shown = []
    for locale, mark, group in (("en-US", r"\.", ","), ("de-DE", ",", r"\.")):
        fraction = rf"{mark}([0-9]{{1,2}}|[0-9]{{4,}})[^0-9.,]*$"
        units = rf"(^[^0-9]*0|[0-9]{{4}}|{group}[0-9]{{3}}){mark}[0-9]"
        if text.str.contains(rf"{fraction}|{units}|{group}[0-9]{{2,3}}{group}").any():
            shown.append(locale)
    return shown[0] if len(shown) == 1 else None


def _date_order(cells: list[str]) -> str | None:
    """A locale for 04/03/2026, if other cells of the column all show which part is the day."""
    found = (re.fullmatch(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+\d{4}\.?", cell) for cell in cells)
    parts = [(int(date[1]), int(date[2])) for date in found if date]
    day_first, month_first = (any(part[n] > 12 for part in parts) for n in (0, 1))
    return None if day_first == month_first else "en-GB" if day_first else "en-US"
