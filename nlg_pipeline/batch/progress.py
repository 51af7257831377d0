"""A progress bar on standard error, on a terminal only."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 0.5  # a quicker job shows no bar, and never loads the library that draws it


def track(iterable: Iterable[Item], total: int | None = None, label: str = "") -> Iterator[Item]:
    """The same items, counted on a bar that is cleared at the end."""
    if sys.stderr is None or not sys.stderr.isatty():
        return iter(iterable)
    return _tracked(iter(iterable), total, label)


def _tracked(items: Iterator[Item], total: int | None, label: str) -> Iterator[Item]:
    shown_from = time.monotonic() + QUIET_SECONDS
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() >= shown_from:
            yield from _with_bar(items, done, total, label)


def _with_bar(items: Iterator[Item], done: int, total: int | None, label: str) -> Iterator[Item]:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,}" + (f" of {total:,}" if total else "")),
        progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,  # results must reach standard output untouched
    )
    with bar:
        task = bar.add_task(label, total=total, completed=done)
        next_update = 0.0
        for item in items:
            yield item
            done += 1
            if time.monotonic() >= next_update or done == total:
                bar.update(task, completed=done)
                next_update = time.monotonic() + 0.1
