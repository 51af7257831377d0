"""Records from Python: mappings, and pandas, Polars and Arrow tables. Also Parquet files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records.header import name_columns, respell
from nlg_pipeline.records.source import RejectedRow, Source

BATCH_ROWS = 2_000  # converted to Python values at a time

_PLAIN = frozenset([str, int, bool, type(None), list, dict])

Batches = Iterator[list[list[Any]]]  # each a list of columns


def read_object(data: Any, expect: Sequence[str]) -> Source:
    """Tables are known by their classes' names, so that no library is imported to ask."""
    kinds = {(cls.__module__.partition(".")[0], cls.__name__) for cls in type(data).__mro__}
    if ("polars", "LazyFrame") in kinds:
        return read_object(data.collect(), expect)
    if ("pandas", "DataFrame") in kinds:
        if any(name is not None and name not in data.columns for name in data.index.names):
            data = data.reset_index()  # a named index is a column that was set aside
        return _table("the table", data.columns, _pandas_batches(data), expect)
    if ("polars", "DataFrame") in kinds:
        return _table("the table", data.columns, _polars_batches(data), expect)
    if kinds & {("pyarrow", "Table"), ("pyarrow", "RecordBatch"), ("pyarrow", "RecordBatchReader")}:
        batches = data if hasattr(data, "read_next_batch") else _slices(data)
        return _table("the table", data.schema.names, map(_arrow_columns, batches), expect)
    if isinstance(data, Mapping):
        return Source("the record", "document", [data], data)
    if not isinstance(data, Iterable) or isinstance(data, bytes | bytearray):
        raise InputError(
            f"Cannot read records from a value of type {type(data).__name__}. "
            "Give a path, an iterable of mappings, or a pandas, Polars or Arrow table."
        )
    return Source("the records", "stream", _mappings(data, expect))


def read_parquet(path: Path, name: str, expect: Sequence[str]) -> Source:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise InputError(
            f"{name}: Parquet needs pyarrow. Install it: pip install 'nlg-pipeline[parquet]'"
        ) from None

    def damaged(error: Exception) -> InputError:
        return InputError(f"{name}: cannot be read as Parquet: {error}. Export it again.")

    def batches() -> Batches:
        try:
            with file:
                yield from map(_arrow_columns, file.iter_batches(BATCH_ROWS, columns=names))
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            raise damaged(error) from None

    try:
        file = parquet.ParquetFile(path)
    except (ArrowException, OSError) as error:
        raise damaged(error) from None
    names = [n for n in file.schema_arrow.names if not n.startswith("__index_level_")]  # pandas's
    return _table(name, names, batches(), expect)


def _table(name: str, header: Iterable[Any], batches: Batches, expect: Sequence[str]) -> Source:
    names = name_columns([str(column) for column in header], expect, name)
    rows = (
        dict(zip(names, values, strict=True))
        for columns in batches
        for values in zip(*map(_plain_column, columns), strict=True)
    )
    return Source(name, "table", rows, None, tuple(names))


def _slices(table: Any) -> Iterator[Any]:
    return (table.slice(start, BATCH_ROWS) for start in range(0, len(table), BATCH_ROWS))


def _pandas_batches(frame: Any) -> Batches:
    for start in range(0, len(frame), BATCH_ROWS):
        part = frame.iloc[start : start + BATCH_ROWS]
        yield [_shortest(column.tolist(), column.dtype) for _, column in part.items()]


def _polars_batches(frame: Any) -> Batches:
    for part in _slices(frame):
        yield [_shortest(column.to_list(), column.dtype) for column in part.get_columns()]


def _arrow_columns(batch: Any) -> list[list[Any]]:
    return [_shortest(column.to_pylist(), column.type) for column in batch.columns]


def _shortest(values: list[Any], dtype: object) -> list[Any]:
    """A 32-bit 19.99 widens to 19.989999771118164. Give back the figure that was meant."""
    if str(dtype).lower() not in ("float32", "float", "float[pyarrow]"):
        return values
    from array import array

    def narrow(value: float) -> float:
        figures = (float(f"{value:.{digits}g}") for digits in range(6, 10))
        return next((figure for figure in figures if array("f", [figure])[0] == value), value)

    return [narrow(value) if type(value) is float else value for value in values]


def _plain_column(values: list[Any]) -> list[Any]:
    return values if _PLAIN.issuperset(map(type, values)) else list(map(_plain, values))


def _plain(value: Any) -> Any:
    """None for each library's missing value, and Python's own type for a NumPy value."""
    kind = type(value)
    if kind is float:
        return None if value != value else value
    if kind.__name__ in ("NaTType", "NAType") or (kind.__name__ == "Decimal" and value.is_nan()):
        return None
    if kind.__module__ == "numpy":
        if kind.__name__ == "datetime64":
            value = value.astype("datetime64[us]")  # in nanoseconds it would become an integer
        return _shortest([_plain(value.tolist())], value.dtype)[0]
    return value


def _mappings(data: Iterable[Any], expect: Sequence[str]) -> Iterator[Any]:
    for number, row in enumerate(data, 1):
        if isinstance(row, Rejected):
            yield row
        elif isinstance(row, dict | Mapping):
            if type(row) is not dict or not _PLAIN.issuperset(map(type, row.values())):
                row = {key: _plain(value) for key, value in row.items()}
            try:
                row = respell(row, expect)
            except Rejected as error:
                row = RejectedRow(f"record {number}: {error.reason}", [row])
            yield row
        else:
            yield Rejected(
                f"record {number}: is of type {type(row).__name__}. "
                "Give each record as a mapping, such as a dict."
            )
