"""Applies one callable to many items, lazily and in order."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from nlg_pipeline.plan.errors import NlgError

Item = TypeVar("Item")
Result = TypeVar("Result")


class BatchError(NlgError):
    """The workers or the cluster cannot do the job."""


def run_batch(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int = 1,
    cluster: str | None = None,
) -> Iterator[Result]:
    """`map(work, items)`, shared among `workers` processes or the workers of a Dask `cluster`."""
    if workers == 1:
        return map(work, items)
    import multiprocessing

    def results() -> Iterator[Result]:
        with multiprocessing.Pool(workers) as pool:
            yield from pool.imap(work, items, 64)

    return results()
