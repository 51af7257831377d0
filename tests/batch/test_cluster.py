import os
import signal
import socket
import subprocess
import sys
from functools import partial

import pytest

from nlg_pipeline.batch import BatchError, run_batch

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster


def test_an_error_in_the_work_comes_back_as_itself(cluster):
    with pytest.raises(ValueError, match="'x'"):
        list(run_batch(int, ["1", "x"], cluster=cluster.scheduler_address))
    assert not any(name.startswith("nlg-") for name in cluster.scheduler.worker_plugins)


def test_a_killed_worker_loses_and_repeats_no_result(cluster):
    # Some 0.1 ms of work that any worker can unpickle.
    work = partial(pow, exp=2**300 + 1, mod=2**521 - 1)
    results = []
    for result in run_batch(work, range(6_000), cluster=cluster.scheduler_address):
        results.append(result)
        if len(results) == 50:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert results == list(map(work, range(6_000)))


def test_an_address_with_no_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("nlg_pipeline.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(BatchError, match=f"{address}: no Dask scheduler"):
            list(run_batch(hex, [1], cluster=address))


def test_a_cluster_with_no_worker_is_named(monkeypatch):
    monkeypatch.setattr("nlg_pipeline.batch.cluster.NO_WORKER_SECONDS", 0.2)
    with (
        distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as empty,
        pytest.raises(BatchError, match="no worker"),
    ):
        list(run_batch(hex, [1], cluster=empty.scheduler_address))


def test_a_missing_extra_says_how_to_install_it():
    script = "import sys; sys.modules['distributed'] = None; import nlg_pipeline.batch.cluster"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install 'nlg-pipeline[cluster]'" in done.stderr
