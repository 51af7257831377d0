"""CSV and TSV, as people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from nlg_pipeline.plan.errors import InputError
from nlg_pipeline.records import limits
from nlg_pipeline.records.header import SAMPLE_ROWS, count_expected, find_header, name_columns
from nlg_pipeline.records.source import RejectedRow, Source
from nlg_pipeline.records.text import Blocks

DELIMITERS = "\t;,|"  # a tie goes to the one that is rarer in prose and numbers
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)  # Excel's way to name one
_HEAD_LINES = 300

# The limit is the whole process's, so it is only ever raised.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARS))


def read_delimited(blocks: Blocks, name: str, expect: Sequence[str]) -> Source:
    head: list[str] = []
    for block in blocks:
        head += block
        if len(head) >= _HEAD_LINES:
            break
    delimiters = DELIMITERS
    if head and (declared := _SEP_LINE.fullmatch(head[0])):
        delimiters, head[0] = declared[1], "\n"
    layouts = [_Layout(head[:_HEAD_LINES], delimiter, expect) for delimiter in delimiters]
    layout = max(layouts, key=lambda layout: layout.fit)
    if not layout.header:
        raise InputError(f"{name}: is empty. It needs a header, then a row for each record.")
    names = name_columns(layout.header, expect, f"{name}, line {layout.end}")
    lines = _Lines(chain([head[layout.end :]], blocks), layout.end)
    return Source(
        name, "table", _rows(lines, layout, names, name), None, tuple(filter(None, names))
    )


class _Layout:
    """The first lines as one delimiter splits them, and how well that fits."""

    def __init__(self, head: list[str], delimiter: str, expect: Sequence[str]) -> None:
        self.delimiter = delimiter
        reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
        sample = [(cells, reader.line_num) for cells in islice(reader, SAMPLE_ROWS)]
        index = find_header([cells for cells, _ in sample], expect)
        self.header, self.end = ([], 0) if index is None else sample[index]
        body = [cells for cells, _ in sample[(index or 0) + 1 :] if any(cells)]
        self.width = len(self.header)
        agreeing = sum(len(cells) == self.width for cells in body) / (len(body) or 1)
        self.fit = (count_expected(self.header, expect), self.width > 1, agreeing, self.width)


class _Lines:
    """A stream of lines that can go back to the start of the record being read."""

    def __init__(self, blocks: Blocks, before: int) -> None:
        self._blocks = blocks
        self._kept: list[str] = []
        self._dropped = before
        self.done = before  # the number of the last line of the last whole record

    def rest(self) -> Iterator[str]:
        """The lines after `done`."""
        return chain(self._kept[self.done - self._dropped :], chain.from_iterable(self._more()))

    def _more(self) -> Blocks:
        for block in self._blocks:
            self._kept = self._kept[self.done - self._dropped :] + block
            self._dropped = self.done
            yield block

    def until(self, last: int) -> list[str]:
        return self._kept[self.done - self._dropped : last - self._dropped]


def _rows(
    lines: _Lines, layout: _Layout, names: list[str], name: str
) -> Iterator[dict[str, str] | RejectedRow]:
    width, strip = len(names), str.strip
    while True:
        before = lines.done
        reader = csv.reader(
            lines.rest(), delimiter=layout.delimiter, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                if len(cells) == width:
                    row = dict(zip(names, map(strip, cells)))  # noqa: B905
                    row.pop("", None)
                    if any(row.values()):
                        yield row
                elif any(cells):
                    yield RejectedRow(f"{name}, line {lines.done + 1}: has {len(cells)} cells")
                lines.done = before + reader.line_num
            return
        except csv.Error:
            lines.done += 1
            yield RejectedRow(f"{name}, line {lines.done}: a quote is not closed")
