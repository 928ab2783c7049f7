"""Time and memory as the input grows: extraction at two sizes, and /predict on ever new words.

python -m benchmarks.scale DATA

Memory is that of all the service's processes together.
"""

import random
import re
from argparse import Namespace
from collections.abc import Iterator
from math import inf
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from benchmarks.common import arguments, corpus_lines, memory, running_service, table, timed, watching_memory
from benchmarks.predict import send

STEPS = 10
_LONG_WORD = re.compile(r"\b[A-Za-z]{8,}\b")


def write_corpus(path: Path, lines: list[str], copies: int) -> None:
    """Each further copy respells the long words, so that the vocabulary grows as the corpus does."""
    text = "\n".join(lines) + "\n"
    with path.open("w", encoding="utf-8") as file:
        file.write(text)
        for copy in range(1, copies):
            mark = ascii_lowercase[copy % 26] * (1 + copy // 26)
            file.write(_LONG_WORD.sub(lambda word, mark=mark: word[0][:3] + mark + word[0][3:], text))


def extraction(options: Namespace, copies: int) -> list[object]:
    lines = corpus_lines(options.data, percent=options.corpus)
    with TemporaryDirectory() as folder, running_service() as service:
        path = Path(folder) / "corpus.txt"
        write_corpus(path, lines, copies)

        def upload() -> None:
            with path.open("rb") as file:
                service.result(service.call("POST", "/corpora?filename=corpus.txt", data=file)["job"], seconds=inf)

        idle = memory(service.family())
        with watching_memory(service) as readings:
            seconds = timed(upload)
    words = copies * sum(len(line.split()) for line in lines)
    return [words, seconds, words / seconds, idle, max(readings)]


def new_words(count: int) -> Iterator[list[object]]:
    chance = random.Random(0)

    def sentence() -> str:
        a, b, c, d, e = ("".join(chance.choices(ascii_lowercase, k=8)) for _ in range(5))
        return f"{a.title()} has {b}ed the {c} {d}s to {e.title()}."

    with running_service() as service:
        yield [0, memory(service.family())]
        for step in range(1, STEPS + 1):
            send(service, [sentence() for _ in range(count // STEPS)], 100, 8)
            yield [step * (count // STEPS), memory(service.family())]


def main() -> None:
    options = arguments(
        __doc__,
        "extraction",
        "predict",
        corpus=(100, "percent of the English corpora in the smaller upload"),
        times=(10, "how many times larger the second upload is"),
        sentences=(200_000, "sentences with five new words each"),
    )
    if "extraction" in options.only:
        header = ["Words", "Seconds", "Words a second", "Idle (MB)", "Peak (MB)"]
        table(header, (extraction(options, copies) for copies in (1, options.times)))
    if "predict" in options.only:
        table(["Sentences", "Memory (MB)"], new_words(options.sentences))


if __name__ == "__main__":
    main()
