"""Reads the file of texts to check."""

from collections.abc import Mapping
from typing import Any

from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records import open_source

_REMEDY = 'Give JSON Lines with a `text` field, one line for each record: {"text": "..."}.'


def read_texts(path: str) -> list[Any]:
    """Each line's `text`. A line that cannot be read keeps its place, as a `Rejected`."""
    source = open_source(path, expect=["text"])
    rows = list(source.rows)
    readable = [row for row in rows if isinstance(row, Mapping)]
    if not any("text" in row for row in readable) and (rows or source.columns):
        raise InputError(f"{source.name}: there is no field called 'text'. {_REMEDY}")
    return [_text(row) for row in rows]


def _text(row: Any) -> Any:
    if isinstance(row, Rejected):
        return row
    return row.get("text") if isinstance(row, Mapping) else None
