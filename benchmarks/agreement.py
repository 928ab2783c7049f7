"""How nearly the fast runtime gives spaCy's parses, and the CPU time of each in one process.

python -m benchmarks.agreement DATA

A token agrees if its span, tag, part of speech, morphology, lemma, label and head are all the same. The first
figure gives both runtimes the same cleaned text. The second gives spaCy the raw line, so it also counts what is
changed on purpose: white space, and text in capitals.
"""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import CORPORA, arguments, corpus_lines, table
from core.monitor import Monitor
from core.parsing.parse import Parse, Parser
from core.parsing.pipelines import load_parser
from core.parsing.plain import PlainEngine, load_spacy
from core.parsing.reader import Reader
from core.parsing.sources import locate, source_of

Facts = set[tuple[object, ...]]


def facts_of(parses: list[Parse]) -> Facts:
    return {
        (number, *token, parse.starts[head])
        for number, parse in enumerate(parses)
        for head, *token in zip(
            *(parse.heads, parse.starts, parse.ends, parse.tags, parse.pos),
            *(parse.morphology, parse.lemmas, parse.labels),
            strict=True,
        )
    }


def raw_facts(folder: Path, lines: list[str]) -> Facts:
    return {
        (number, t.idx, t.idx + len(t), t.tag_, t.pos_, str(t.morph), t.lemma_ or t.text, t.dep_, t.head.idx)
        for number, doc in enumerate(load_spacy(folder).pipe(lines))
        for t in doc
        if not t.is_space
    }


def run(parser: Parser, lines: list[str]) -> tuple[Facts, float]:
    """With the microseconds a token."""
    start = time.process_time()
    parses = parser.parse(lines)
    seconds = time.process_time() - start
    facts = facts_of(parses)
    return facts, 1e6 * seconds / len(facts)


def rows(data: Path, count: int) -> Iterator[list[object]]:
    for language in CORPORA:
        lines = random.Random(0).sample(corpus_lines(data, language), count)
        folder = locate(source_of(language), Monitor())
        (ours, fast), (theirs, slow) = run(load_parser(language), lines), run(Reader(PlainEngine(folder)), lines)
        shares = [f"{len(ours & other) / len(other):.3%}" for other in (theirs, raw_facts(folder, lines))]
        yield [source_of(language), len(theirs), *shares, fast, slow]


if __name__ == "__main__":
    options = arguments(__doc__, lines=(5_000, "lines sampled for each language"))
    header = ["Pipeline", "Tokens", "Agreement", "With spaCy on raw text", "µs a token", "spaCy's"]
    table(header, rows(options.data, options.lines))
