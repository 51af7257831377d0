import io
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

from nlg_pipeline.batch import BatchError, progress, run_batch
from nlg_pipeline.plan.errors import InputError


@pytest.mark.parametrize("workers", [1, 2, 3])
@pytest.mark.parametrize("size", [0, 1, 20_001])
def test_results_are_the_same_for_any_number_of_workers(workers, size):
    assert list(run_batch(hex, range(size), workers=workers)) == list(map(hex, range(size)))
    assert not multiprocessing.active_children()


def test_workers_that_cannot_be_forked_are_sent_the_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", sys.modules.get("torch"))
    assert list(run_batch(hex, range(50), workers=2)) == list(map(hex, range(50)))
    with pytest.raises(BatchError, match="job cannot be sent"):
        list(run_batch(lambda item: item, [1], workers=2))


def test_large_items_and_results_do_not_deadlock():
    items = [bytes([n]) * 3_000_000 for n in range(12)]
    assert list(run_batch(bytes, items, workers=2)) == items


def test_an_endless_input_is_read_only_a_little_ahead():
    items = count()
    results = run_batch(hex, items, workers=2)
    assert len(list(islice(results, 30_000))) == 30_000
    results.close()
    assert next(items) <= 30_000 + 9_000
    assert not multiprocessing.active_children()


def broken_input():
    yield from map(str, range(500))
    raise InputError("line 501")


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("items", "error"),
    [(broken_input, InputError), (lambda: [*map(str, range(500)), "x", "7"], ValueError)],
)
def test_an_error_comes_after_all_the_results_before_it(workers, items, error):
    results = []
    with pytest.raises(error):
        results.extend(run_batch(int, items(), workers=workers))
    assert results == list(range(500))


def test_a_killed_worker_is_a_clear_error():
    results = run_batch(time.sleep, [0.01] * 500, workers=2)
    next(results)
    os.kill(multiprocessing.active_children()[0].pid, signal.SIGKILL)
    with pytest.raises(BatchError, match="killed by signal 9"):
        list(results)
    assert not multiprocessing.active_children()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_busy_workers_stop_when_the_parent_is_killed():
    script = (
        "import time; from nlg_pipeline.batch import run_batch\n"
        "for _ in run_batch(time.sleep, [0] + [60] * 9, workers=3): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        workers = psutil.Process(parent.pid).children()
        parent.kill()
    deadline = time.monotonic() + 10
    while any(map(is_alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert len(workers) >= 3
    assert not any(map(is_alive, workers))


def test_the_number_of_workers_is_checked():
    with pytest.raises(BatchError, match="--workers is 0"):
        run_batch(hex, [], workers=0)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    assert list(progress.track(range(2000), 2000, "Letters")) == list(range(2000))
    assert "2,000 of 2,000" in stream.getvalue() if terminal else not stream.getvalue()
