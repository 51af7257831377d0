"""`nlg serve` as a process, on a free port of loopback."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from nlg_pipeline import Pipeline


def test_it_listens_on_loopback_alone(live):
    process, url = live
    assert httpx.get(f"{url}/health").json() == {"status": "ok"}
    sockets = psutil.Process(process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}


def test_a_port_in_use_is_explained(live):
    port = live[1].rpartition(":")[2]
    command = [sys.executable, "-m", "nlg_pipeline", "serve", "--port", port]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"error: cannot listen on 127.0.0.1, port {port}")


def test_a_large_body_is_refused(live):
    response = httpx.post(f"{live[1]}/generate", content=b" " * 1_000_001)
    assert (response.status_code, response.json()["field"]) == (413, "body")


def test_clients_at_once_each_get_their_own_text(live):
    football = Pipeline.load("football")
    records = [{"home": f"Team {n}", "away": "Brell", "score": [n % 5, 1]} for n in range(200)]

    def ask(record):
        asked = {"domain": "football", "record": record, "spans": record["score"][0] == 2}
        return client.post("/generate", json=asked).json()["text"]

    with httpx.Client(base_url=live[1]) as client, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, records)) == [football.generate(one).text for one in records]
