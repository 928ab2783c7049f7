"""Reading uploads, beside the `conllu` library for CoNLL-U; and exports and the command line, through HTTP.

python -m benchmarks.formats DATA
"""

import gzip
import io
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import conllu

from benchmarks.common import arguments, corpus_lines, running_service, table, timed
from core.formats.reading import Report, read_corpus, read_lexicon, read_seeds, read_taxonomy
from core.parsing.pipelines import load_parser

VERBSENSE = Path(sys.executable).with_name("verbsense")


def best(work: Callable[[], object], runs: int = 3) -> float:
    return min(timed(work) for _ in range(runs))


def reading(data: Path) -> Iterator[tuple[object, ...]]:
    readers = {
        "en/framenet.txt.gz": lambda file, name: deque(read_corpus(file, name, "en", Report()), 0),
        "formats/en_ewt-ud-dev.conllu.gz": lambda file, name: deque(read_corpus(file, name, "en", Report()), 0),
        "en/semcor.jsonl.gz": lambda file, name: read_seeds(file, name, "en", Report(), partial(load_parser, "en")),
        "en/verbnet-3.3.zip": lambda file, name: read_lexicon(file, name, Report()),
        "en/wordnet-nouns.tsv.gz": lambda file, name: read_taxonomy(file, name, Report()),
    }
    for name, read in readers.items():
        content = (data / name).read_bytes()
        ours = best(lambda: read(io.BytesIO(content), name))  # noqa: B023
        if "conllu" in name:
            peer = best(partial(_conllu_library, content))
            yield name, ours * 1000, peer * 1000, peer / ours
        else:
            yield name, ours * 1000, "", ""


def _conllu_library(content: bytes) -> None:
    with gzip.open(io.BytesIO(content), "rt", encoding="utf-8") as file:
        deque(conllu.parse_incr(file), 0)


def commands(data: Path, percent: int) -> Iterator[tuple[object, ...]]:
    lines = corpus_lines(data, percent=percent)
    with running_service() as service:

        def run(*words: str, text: str = "") -> None:
            command = [VERBSENSE, "--url", service.url, *words]
            subprocess.run(command, input=text.encode(), stdout=subprocess.DEVNULL, check=True)

        model = service.train(
            corpora=[service.upload("corpora", "\n".join(lines))],
            seeds=[service.upload("seeds", data / "en/ewt-train.jsonl.gz")],
            config={"method": "joint", "sweeps": 20},
        )
        instances = service.call("GET", f"/models/{model}")["instances"]
        yield "--help", best(partial(run, "--help")), ""
        yield "predict, one sentence", best(partial(run, "predict", "-m", model, "We sold the car.")), ""
        seconds = timed(partial(run, "predict", "-m", model, text="\n".join(lines[:5000])))
        yield "predict, 5,000 lines", seconds, round(5000 / seconds)
        for style in ("jsonl", "csv", "conllu"):
            seconds = timed(partial(run, "export", "assignments", model, "--format", style))
            yield f"export assignments, {style}, {instances:,} instances", seconds, round(instances / seconds)
        yield "export lexicon", timed(partial(run, "export", "lexicon", model)), ""


def main() -> None:
    options = arguments(__doc__, "reading", "commands", percent=(100, "how much of the English corpora to train on"))
    if "reading" in options.only:
        table(["File", "ms", "conllu library, ms", "Ratio"], reading(options.data))
    if "commands" in options.only:
        table(["verbsense", "Seconds", "Rows a second"], commands(options.data, options.percent))


if __name__ == "__main__":
    main()
