"""Joining, grouping and de-duplicating rows, in flat memory.

Everything here works on `(row_number, row | Rejected)` pairs, numbered from 1 over data rows.
"""

import hashlib
import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records.source import RejectedRow, Source

Row = Mapping[str, Any]
Numbered = tuple[int, Row | Rejected]


@dataclass(frozen=True, slots=True)
class Group:
    """The rows that share a key, in the source's order."""

    key: str | None  # None for a row that belongs to no group, which is always rejected
    numbers: tuple[int, ...]  # of all its rows, the rejected ones too
    rows: tuple[Row, ...]  # empty when rejected
    rejected: Rejected | None = None


def numbered(source: Source) -> Iterator[Numbered]:
    return enumerate(source.rows, 1)


def key_text(value: object) -> str:
    return "" if value is None else str(value).strip()


def join(pairs: Iterable[Numbered], table: Source, key: str) -> Iterator[Numbered]:
    """Add to each row the columns of the row of `table` that has the same `key`."""
    index = {key_text(row[key]): row for row in table.rows}
    for number, row in pairs:
        if isinstance(row, Rejected):
            yield number, row
        elif (other := index.get(key_text(row.get(key)))) is None:
            yield number, RejectedRow(f"{key} {row.get(key)!r} is not in {table.name}", [row])
        else:
            yield number, {**other, **row}


def group(pairs: Iterable[Numbered], column: str) -> Iterator[Group]:
    """Gather rows by `column`, adjacent or not, in the order of each group's first row."""
    groups: dict[str, list[Any]] = {}
    for number, row in pairs:
        if isinstance(row, Rejected):
            yield Group(None, (number,), (), row)
        else:
            groups.setdefault(key_text(row.get(column)), []).append((number, row))
    for key, members in groups.items():
        yield Group(key, tuple(n for n, _ in members), tuple(r for _, r in members))


def duplicates(
    pairs: Iterable[Numbered], columns: Sequence[str] = ()
) -> Iterator[tuple[int, Row | Rejected, int | None]]:
    """Each pair, with the number of the first row that it repeats, or None.

    Rows are compared in `columns`, or else in all.
    """
    seen: dict[str, int] = {}
    for number, row in pairs:
        first = number
        if not isinstance(row, Rejected):
            first = seen.setdefault(repr([row.get(c) for c in columns or sorted(row)]), number)
        yield number, row, None if first == number else first
