"""How long the workbench's requests and its retraining take, through HTTP, on a model of the English corpora.

    python -m benchmarks.browsing DATA

`First` is the request's first time, with whatever it has to load. The others are over 20 different pages.
"""

import statistics
import time
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks.common import arguments, corpus_lines, running_service, table, timed
from tests.harness import Service

PAGES = 20


def page_times(service: Service, model: str) -> Iterator[Sequence[object]]:
    def get(path: str) -> dict:
        return service.call("GET", f"/models/{model}/{path}")

    def row(name: str, paths: Sequence[object]) -> Sequence[object]:
        first, *later = (1000 * timed(partial(get, name.format(each))) for each in paths)
        return name, first, statistics.median(later), max(later)

    yield row("clusters?offset={}", range(0, 10 * PAGES, 10))
    clusters = [each["cluster"] for each in get(f"clusters?limit={PAGES}")["items"]]
    yield row("verbs?offset={}", range(0, 50 * PAGES, 50))
    lemmas = [each["lemma"] for each in get(f"verbs?limit={PAGES}")["items"]]
    yield row("map", range(PAGES))
    for name in ("clusters?q={}", "verbs?q={}", "verbs/{}?limit=6", "examples?limit=3&lemma={}"):
        yield row(name, lemmas)
    for name in ("clusters/{}", "clusters/{}/verbs?limit=8", "examples?limit=10&cluster={}"):
        yield row(name, clusters)
    for name in ("queue/sentence", "queue/member", "queue/sense", "queue/class"):
        yield row(name + "?limit=7&offset={}", range(0, 7 * PAGES, 7))
    yield row("suggestions?offset={}", range(0, 20 * PAGES, 20))


def retraining_times(service: Service, model: str, rounds: int) -> Iterator[Sequence[object]]:
    """Accept the queue's first 20 proposals, retrain, and ask what moved."""
    for number in range(1, rounds + 1):
        deciding = []
        for question in service.call("GET", f"/models/{model}/queue/sentence")["items"]:
            decision = {key: question[key] for key in ("text", "start", "end", "lemma")}
            decision |= {"action": "accept", "label": question["choices"][0]["class"]}
            deciding.append(timed(partial(service.call, "POST", f"/models/{model}/decisions", json=decision)))
        before, start = model, time.perf_counter()
        model = service.result(service.call("POST", f"/models/{before}/retrain")["id"])["model"]
        seconds = time.perf_counter() - start
        comparing = timed(partial(service.call, "GET", f"/models/{model}/comparison/{before}?limit=5"))
        yield number, 1000 * statistics.median(deciding), seconds, 1000 * comparing


def measure(service: Service, model: str, rounds: int) -> None:
    details = service.call("GET", f"/models/{model}")
    print(f"{details['instances']:,} instances in {details['clusters']:,} clusters")
    table(("Request", "First (ms)", "Median (ms)", "Slowest (ms)"), page_times(service, model))
    table(("Round", "A decision (ms)", "Retraining (s)", "What moved (ms)"), retraining_times(service, model, rounds))


def main() -> None:
    options = arguments(__doc__, percent=(100, "of each corpus"), rounds=(3, "of deciding and retraining"))
    with running_service() as service:
        corpus = service.upload("corpora", "\n".join(corpus_lines(options.data, percent=options.percent)))
        seeds = service.upload("seeds", options.data / "en" / "ewt-train.jsonl.gz")
        for lexicon in (None, service.upload("lexicons", options.data / "en" / "verbnet-3.3.zip")):
            print(f"\nWith EWT train as seeds{', and VerbNet' if lexicon else ''}: ", end="")
            measure(service, service.train(corpora=[corpus], seeds=[seeds], lexicon=lexicon), options.rounds)


if __name__ == "__main__":
    main()
