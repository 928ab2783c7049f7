"""Restarting, browsing a model and exporting it, through HTTP.

python -m benchmarks.reading DATA
"""

import statistics
import time
from collections.abc import Iterator
from urllib.parse import quote

from benchmarks.common import arguments, corpus_lines, running_service, table, timed
from tests.harness import Service, until

RESTARTS = 3
PAGES = 10  # Different clusters, or verbs, for each row.


def restarts(service: Service) -> Iterator[list[object]]:
    for number in range(1, RESTARTS + 1):
        service.stop()
        ready = timed(service.start) + timed(lambda: until(lambda: service.get("/readyz").ok))
        yield [number, ready, 1000 * timed(lambda: service.predict(["They lent us a ladder."]))]


def pages(service: Service, model: str) -> Iterator[list[object]]:
    """The first request of each row finds nothing cached."""

    def row(name: str, values: list[str]) -> list[object]:
        paths = [f"/models/{model}/" + name.replace("ID", quote(value)) for value in values]
        waits = [1000 * timed(lambda path=path: service.call("GET", path)) for path in paths]
        return [name, waits[0], statistics.median(waits), max(waits)]

    for name in ("clusters", "verbs", "map"):
        yield row(name, [""] * PAGES)
    clusters = [item["cluster"] for item in service.call("GET", f"/models/{model}/clusters?limit={PAGES}")["items"]]
    verbs = [item["lemma"] for item in service.call("GET", f"/models/{model}/verbs?limit={PAGES}")["items"]]
    yield row("clusters/ID", clusters)
    yield row("verbs/ID", verbs)
    yield row("examples?cluster=ID", clusters)


def exports(service: Service, model: str) -> Iterator[list[object]]:
    for name in (*(f"assignments?format={kind}" for kind in ("jsonl", "csv", "conllu")), "lexicon", "archive"):
        start = time.perf_counter()
        with service.get(f"/models/{model}/{name}", stream=True) as reply:
            reply.raise_for_status()
            megabytes = sum(map(len, reply.iter_content(2**20))) / 1e6
        yield [name, megabytes, time.perf_counter() - start]


def main() -> None:
    options = arguments(__doc__, "restart", "browsing", "exports", corpus=(100, "percent of the corpora in the model"))
    with running_service() as service:
        if "restart" in options.only:
            table(["Restart", "Ready (s)", "First prediction (ms)"], restarts(service))
        if list(options.only) == ["restart"]:
            return
        corpus = service.upload("corpora", "\n".join(corpus_lines(options.data, percent=options.corpus)))
        seeds = service.upload("seeds", options.data / "en" / "ewt-train.jsonl.gz")
        model = service.train(corpora=[corpus], seeds=[seeds], config={"method": "joint", "sweeps": 50})
        print(f"\nA model of {service.call('GET', f'/models/{model}')['instances']:,} instances.")
        if "browsing" in options.only:
            table(["Page", "First (ms)", "Median (ms)", "Slowest (ms)"], pages(service, model))
        if "exports" in options.only:
            table(["Export", "MB", "Seconds"], exports(service, model))


if __name__ == "__main__":
    main()
