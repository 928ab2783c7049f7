"""How nearly a treebank's gold parses and a pipeline's parses of its raw text give the same features.

python -m benchmarks.schemes TREEBANK.conllu.gz [--language en]
"""

import argparse
from collections import Counter
from pathlib import Path

from core.formats.reading import read_corpus
from core.formats.report import Report
from core.parsing.parse import Parse
from core.parsing.pipelines import load_parser
from core.syntax.features import features_of
from core.syntax.frames import frames
from core.syntax.instances import kind_of
from core.syntax.schemes import PREPOSITIONAL


def facts(parses: list[Parse]) -> dict[str, Counter]:
    """What extraction finds, by kind. A feature is tied to its verb's place, so it counts only on the same verb."""
    found: dict[str, Counter] = {"verbs": Counter(), "lemmas": Counter(), "slot": Counter(), "token": Counter()}
    for number, parse in enumerate(parses):
        for frame in frames(parse):
            place = number, frame.start
            found["verbs"][place] += 1
            found["lemmas"][place, frame.lemma] += 1
            for feature in features_of(frame):
                if (kind := kind_of(feature)) in found:
                    found[kind][place, feature] += 1
                if kind == "slot":
                    name = f"  {PREPOSITIONAL}*" if feature.startswith(PREPOSITIONAL) else f"  {feature}"
                    found.setdefault(name, Counter())[place, feature] += 1
    return found


def shares(slots: Counter) -> Counter:
    counts = Counter(slot for _, slot in slots.elements())
    return Counter({slot: count / counts.total() for slot, count in counts.items()})


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--language", default="en")
    given = options.parse_args()
    with given.treebank.open("rb") as file:
        items = read_corpus(file, given.treebank.name, given.language, Report())
        parses = [item for item in items if isinstance(item, Parse)]
    gold, raw = facts(parses), facts(load_parser(given.language).parse([parse.text for parse in parses]))
    print(f"{'':20}{'gold':>8}{'raw':>8}{'F1':>8}")
    for name, theirs in gold.items():
        ours = raw.get(name, Counter())
        f1 = 200 * (theirs & ours).total() / (theirs.total() + ours.total())
        print(f"{name:20}{theirs.total():8}{ours.total():8}{f1:8.1f}")
    print(
        f"Overlap of the two distributions over slots: {100 * (shares(gold['slot']) & shares(raw['slot'])).total():.1f}"
    )


if __name__ == "__main__":
    main()
