"""The job's data as numbered rows: opened, checked for columns, joined and filtered."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from nlg_pipeline.merge.jinja import Jinja, compile_jinja
from nlg_pipeline.merge.options import Options
from nlg_pipeline.merge.press import Press
from nlg_pipeline.merge.template import Row, Setting
from nlg_pipeline.plan.errors import InputError, Rejected, TemplateError
from nlg_pipeline.records import RejectedRow, Source, open_source, relate, respell
from nlg_pipeline.records.header import fold

ROW_NUMBER = "row_number"  # a column that we supply if the data has none of that name
LOOK_AHEAD = 1_000  # records, to find a column in data that has no header

_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")

Pairs = Iterator[tuple[int, Row | Rejected]]


class LeftOut(RejectedRow):
    """Not a fault: the user asked for this row to be skipped."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    rows: Pairs


def read_table(data: Any, options: Options, press: Press) -> Table:
    """Raises `InputError` before the first row if a column is missing."""
    where = _compile_where(options.where, press.setting) if options.where else None
    if where and options.group_by and "rows" in where.columns:
        raise TemplateError("--where picks rows before they are grouped, so it cannot use rows")
    users, guarded, attributes = _wanted(options, press, where)
    spelt = {fold(column) for column in users}
    expect = [*users, *sorted(name for name in attributes if fold(name) not in spelt)]

    def opened(data: Any, **how: Any) -> Source:
        source = open_source(data, encoding=options.encoding, expect=expect, **how)
        source = _with_other_names(source, expect)
        return replace(source, rows=_prepared(source, expect, options.null))

    missing = {fold(column) for column in users if column not in options.design.optional}
    missing -= {fold(ROW_NUMBER), "rows"} if options.group_by else {fold(ROW_NUMBER)}
    spared = {fold(column) for column in guarded}
    tables, seen, keys = [], dict[str, None](), set[str]()
    for table, key in options.join:
        source, columns = _with_columns(opened(table), {fold(key)}, at_least=100)
        _require({key: "--join"}, {fold(key)}, columns, source.name)
        tables.append((source, key))
        keys |= {fold(key)} - set(map(fold, seen))  # the main table must have these itself
        seen |= columns
    missing -= set(map(fold, seen)) - keys

    source = opened(data, sheet=options.sheet, query=options.query)
    if not source.columns:  # a record may simply leave out what the template tests for
        missing -= spared
    source, columns = _with_columns(source, missing)
    if columns:
        _require(users, missing, columns, source.name, also=seen)

    pairs: Pairs = relate.numbered(source)
    if options.unique:
        pairs = _without_repeats(pairs)
    if ROW_NUMBER in users:
        pairs = ((n, r if isinstance(r, Rejected) else {ROW_NUMBER: n, **r}) for n, r in pairs)
    # Where it can, the filter comes first, so that a row left out need not have a match.
    if where and set(map(fold, where.columns)) <= set(map(fold, columns)):
        pairs, where = _filtered(pairs, where), None
    for table, key in tables:
        pairs = _joined(pairs, table, key, None if press.whole_row else expect)
    return Table(source.name, _filtered(pairs, where) if where else pairs)


def _compile_where(condition: str, setting: Setting) -> Jinja:
    try:
        source = f"{{% if {condition} %}}yes{{% endif %}}"
        return compile_jinja(source, setting, name="--where", lines=False)
    except TemplateError as error:
        example = "country == 'UK' and amount > 100"
        raise TemplateError(f"{error}; write a condition such as {example}") from None


def _wanted(
    options: Options, press: Press, where: Jinja | None
) -> tuple[dict[str, str], set[str], set[str]]:
    """Who needs each column, which columns have a fallback, and what else may be read."""
    named = [("--group-by", options.group_by), ("--key", options.key)]
    named += [("--mail-to", options.design.mail_to)]
    named += [("--join", key) for _, key in options.join]
    users = {column: option for option, column in named if column}
    unguarded, guarded, attributes = set(users), set[str](), set[str]()
    for user, part in (*press.parts, *([("--where", where)] if where else [])):
        in_rows = part.group_columns if options.group_by else ()
        for column in sorted({*part.columns, *in_rows}):
            users.setdefault(column, user)
            spared = user != "--where" and column in part.guarded
            (guarded if spared else unguarded).add(column)
        attributes.update(part.attributes)
    return users, guarded - unguarded, attributes


def _with_columns(
    source: Source, sought: set[str], at_least: int = 1
) -> tuple[Source, dict[str, None]]:
    """The header, or else the keys of as many records as it takes to find those `sought`."""
    if source.columns:
        return source, dict.fromkeys(source.columns)
    rows, head = iter(source.rows), []
    columns: dict[str, None] = {}
    for row in islice(rows, LOOK_AHEAD):
        head.append(row)
        if isinstance(row, Mapping):
            columns |= dict.fromkeys(map(str, row))
        if len(head) >= at_least and columns and sought <= set(map(fold, columns)):
            break
    return replace(source, rows=chain(head, rows)), columns


def _require(
    users: Mapping[str, str],
    needed: set[str],
    columns: Collection[str],
    place: str,
    also: Collection[str] = (),
) -> None:
    lacking = needed - set(map(fold, columns))
    known = list(dict.fromkeys([*columns, *also]))
    lines = []
    for column, user in users.items():
        if fold(column) in lacking:
            import difflib

            close = difflib.get_close_matches(column, known, 1, 0.7)
            advice = f"; did you mean {close[0]!r}?" if close else "."
            if column == "rows":
                advice = "; pass --group-by COLUMN to gather each letter's rows."
            elif user == "--where" and not close:
                advice = "; if it is a word to compare with, put it in quotes."
            lines.append(f"{place} has no column {column!r}, which {user} needs{advice}")
    if lines:
        raise InputError("\n".join([*lines, f"The columns are {', '.join(known[:60])}."]))


def _prepared(source: Source, expect: list[str], null: frozenset[str]) -> Iterable[Any]:
    """Rows with every spelling of a column that the job uses, and `--null` made empty."""
    spellings: dict[str, list[str]] = {}
    for column in expect:
        spellings.setdefault(fold(column), []).append(column)
    twins = [names for names in spellings.values() if len(names) > 1]
    if source.columns and not twins and not null:
        return source.rows

    def prepare(row: Any) -> Any:
        if not isinstance(row, Mapping):
            return row
        try:
            # A copy, since rows are held for a while and the caller may reuse its mapping.
            row = row if source.columns else dict(respell(row, expect))
        except Rejected as error:
            return RejectedRow(error.reason, [row])
        for names in twins:
            if present := [name for name in names if name in row]:
                row = {**dict.fromkeys(names, row[present[0]]), **row}
        return _emptied(row, null) if null else row

    return map(prepare, source.rows)


def _with_other_names(source: Source, expect: list[str]) -> Source:
    """A column also answers to its name without punctuation, and to that after its file's.

    Word's field for "E-mail Address" is Email_Address. Where two joined tables each have a
    price, products_price is that of products.csv.
    """
    owners: dict[str, set[str]] = {}
    for column in source.columns:
        for name in (column, f"{Path(source.name).stem} {column}"):
            for mark in ("", " "):
                owners.setdefault(fold(re.sub(r"[^\w\s]", mark, name)), set()).add(column)
    present = set(map(fold, source.columns))
    columns = {
        name: min(found)
        for name in expect
        if fold(name) not in present and len(found := owners.get(fold(name), set())) == 1
    }

    def renamed(row: Row) -> Row:
        return {**row, **{name: row[column] for name, column in columns.items() if column in row}}

    def named(row: Any) -> Any:
        if isinstance(row, RejectedRow):
            return RejectedRow(row.reason, list(map(renamed, row.readings)))
        if isinstance(row, Rejected):
            return row
        for column in columns.values():  # the reader checks only the columns that it expected
            if _SHEET_ERROR.fullmatch(str(row[column])):
                return RejectedRow(
                    f"{column} is {row[column]}; correct its formula", [renamed(row)]
                )
        return renamed(row)

    if not columns:
        return source
    return replace(source, rows=map(named, source.rows), columns=(*source.columns, *columns))


def _emptied(value: Any, null: frozenset[str]) -> Any:
    if isinstance(value, str):
        return "" if value in null else value
    if isinstance(value, Mapping):
        return {key: _emptied(item, null) for key, item in value.items()}
    return [_emptied(item, null) for item in value] if isinstance(value, list) else value


def _without_repeats(pairs: Pairs) -> Pairs:
    for number, row, first in relate.duplicates(pairs):
        yield number, row if first is None else LeftOut(f"a duplicate of row {first}")


def _filtered(pairs: Pairs, where: Jinja) -> Pairs:
    for number, row in pairs:
        if not isinstance(row, Rejected):
            readings = [row]
            try:
                if where.render(row) != "yes":
                    row = LeftOut("left out by --where", readings)
            except Rejected as error:
                row = RejectedRow(f"--where: {error}", readings)
        yield number, row


def _joined(pairs: Pairs, table: Source, key: str, used: Collection[str] | None) -> Pairs:
    left_out = False  # a join gives a row for a row, but makes its own copy of an error

    def watched() -> Pairs:
        nonlocal left_out
        for pair in pairs:
            left_out = isinstance(pair[1], LeftOut)
            yield pair

    for number, row in relate.join(watched(), table, key, used=used):
        if left_out and isinstance(row, RejectedRow):
            row = LeftOut(row.reason, row.readings)
        yield number, row
