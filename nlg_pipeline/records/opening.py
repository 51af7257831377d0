"""Choosing the reader for an input."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from nlg_pipeline.plan.errors import InputError, Rejected
from nlg_pipeline.records.delimited import read_delimited
from nlg_pipeline.records.header import respell
from nlg_pipeline.records.json_text import read_json
from nlg_pipeline.records.source import Source
from nlg_pipeline.records.text import read_blocks


def open_source(
    data: Any,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    query: str | None = None,
    expect: Iterable[str] = (),
) -> Source:
    """Open a path, "-" (standard input), an iterable of mappings or a data frame.

    `expect` holds the column names that the caller knows. They find the header under a title,
    and rows are keyed by them where the header differs only in case, spaces or underscores.
    JSON is never changed: see `respell`. The rows can be read once.
    """
    wanted = tuple(sorted(expect) if isinstance(expect, set | frozenset) else expect)
    if not isinstance(data, str | os.PathLike):
        return Source("the records", "stream", _mappings(data, wanted))
    if data == "-":
        return _read_text(None, "standard input", encoding, wanted)
    return _read_text(Path(data), os.fspath(data), encoding, wanted)


def _read_text(path: Path | None, name: str, encoding: str | None, expect: Sequence[str]) -> Source:
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    blocks = read_blocks(path, name, encoding)
    head: list[str] = []
    for block in blocks:
        head += block
        if any(map(str.strip, block)):
            break
    start = next(filter(None, map(str.strip, head)), "")
    blocks = chain([head], blocks)
    named_lines = suffix in (".jsonl", ".ndjson")
    if named_lines or suffix == ".json" or start.startswith(("{", "[")):
        return read_json(blocks, name, named_lines=named_lines)
    return read_delimited(blocks, name, expect)


def _mappings(data: Any, expect: Sequence[str]) -> Iterator[Any]:
    for row in data:
        yield respell(row, expect) if isinstance(row, Mapping) else Rejected("not a mapping")
