"""From the start of an upload to the end of its extraction, through HTTP, beside bare spaCy on the same text.

python -m benchmarks.extraction DATA
"""

import gzip
from argparse import Namespace
from collections.abc import Iterator

from benchmarks.common import arguments, corpus_lines, running_service, table, timed
from benchmarks.peer import spacy_seconds
from tests.harness import Service


def extracted(service: Service, text: str, filename: str, language: str = "en") -> tuple[float, int]:
    """The seconds and the verb instances."""
    content, corpora = text.encode(), []
    seconds = timed(lambda: corpora.append(service.upload("corpora", content, filename, language=language)))
    return seconds, service.call("GET", f"/corpora/{corpora[0]}")["instances"]


def rows(options: Namespace, service: Service) -> Iterator[list[object]]:
    for language, name, percent in (("en", "English", options.english), ("zh", "Chinese", options.chinese)):
        if name.lower() in options.only:
            lines = corpus_lines(options.data, language, percent)
            service.upload("corpora", "\n".join(lines[:100]), language=language)  # The pipeline may need fetching.
            text = "\n".join(lines)
            seconds, instances = extracted(service, text, "corpus.txt", language)
            peer = spacy_seconds(lines, language)
            size = f"{len(text):,} characters" if language == "zh" else f"{len(text.split()):,} words"
            yield [name, size, instances, seconds, peer, peer / seconds]
    if "conllu" in options.only:
        treebank = gzip.decompress((options.data / "formats" / "en_ewt-ud-dev.conllu.gz").read_bytes()).decode()
        words = sum(line.partition("\t")[0].isdigit() for line in treebank.splitlines()) * options.treebanks
        seconds, instances = extracted(service, treebank * options.treebanks, "corpus.conllu")
        yield ["CoNLL-U", f"{words:,} words", instances, seconds, "", ""]


def main() -> None:
    options = arguments(
        __doc__,
        "english",
        "chinese",
        "conllu",
        english=(100, "percent of the English corpora"),
        chinese=(100, "percent of the Chinese corpus"),
        treebanks=(40, "copies of the English treebank"),
    )
    with running_service() as service:
        table(["Corpus", "Size", "Verbs", "Seconds", "spaCy's seconds", "Ratio"], rows(options, service))


if __name__ == "__main__":
    main()
