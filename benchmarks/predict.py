"""POST /predict with the starter model, beside bare spaCy on the same sentences. No sentence is sent twice.

python -m benchmarks.predict DATA

The clients run on the same cores as the service, which counts against it.
"""

import socket
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import islice

import numpy as np
import orjson

from benchmarks.common import arguments, corpus_lines, running_service, sentences, table
from benchmarks.peer import spacy_seconds
from tests.harness import Service, until


def send(service: Service, texts: Sequence[str], batch: int, clients: int) -> tuple[float, list[float]]:
    """The seconds in all, and those of each request. A client keeps its connection, and waits for each reply."""
    bodies = iter([orjson.dumps({"sentences": texts[start : start + batch]}) for start in range(0, len(texts), batch)])

    def client(_: int) -> list[float]:
        connection, waits = HTTPConnection("127.0.0.1", service.port), []
        connection.connect()
        connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for body in bodies:
            start = time.perf_counter()
            connection.request("POST", "/predict", body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            content = reply.read()
            waits.append(time.perf_counter() - start)
            if reply.status != 200:
                raise RuntimeError(content.decode())
        connection.close()
        return waits

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        waits = [wait for each in pool.map(client, range(clients)) for wait in each]
    return time.perf_counter() - start, waits


def throughput(options: Namespace, service: Service, supply: Iterator[str]) -> Iterator[list[object]]:
    for name, batch, count in (("batches", 100, options.batched), ("singles", 1, options.singles)):
        if name in options.only:
            texts = list(islice(supply, count))
            seconds, _ = send(service, texts, batch, options.clients)
            peer = spacy_seconds(texts, batch=batch)
            yield [batch, options.clients, count / seconds, count / peer, peer / seconds]


def latency(options: Namespace, service: Service, supply: Iterator[str]) -> Iterator[list[object]]:
    def measure(state: str) -> Iterator[list[object]]:
        for clients in (1, options.clients):
            _, waits = send(service, list(islice(supply, options.probes)), 1, clients)
            yield [state, clients, *np.percentile(waits, [50, 99]) * 1000]

    yield from measure("idle")
    corpus = service.upload("corpora", "\n".join(corpus_lines(options.data, percent=options.corpus)))
    job = service.submit(corpora=[corpus], config={"method": "joint", "sweeps": 10**6})
    until(lambda: service.job(job)["likelihood"], 600)
    yield from measure("training")
    if service.job(job)["status"] != "running":
        raise RuntimeError("The training ended before the measurement did.")
    service.call("POST", f"/jobs/{job}/cancel")


def main() -> None:
    options = arguments(
        __doc__,
        "batches",
        "singles",
        "latency",
        batched=(40_000, "sentences sent in batches of 100"),
        singles=(10_000, "sentences sent one by one"),
        probes=(2_000, "requests for each row of latencies"),
        clients=(8, "clients at once"),
        corpus=(10, "percent of the corpora that the background job trains on"),
    )
    supply = iter(sentences(options.data, options.batched + options.singles + 4 * options.probes))
    with running_service() as service:
        header = ["Sentences a request", "Clients", "Sentences a second", "spaCy's", "Ratio"]
        table(header, throughput(options, service, supply))
        if "latency" in options.only:
            table(["Service", "Clients", "p50 (ms)", "p99 (ms)"], latency(options, service, supply))


if __name__ == "__main__":
    main()
