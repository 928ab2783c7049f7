"""How a young lexicon spreads: a few classes have a few verbs each as seeds, and the other verbs are judged.

A verb's class is its commonest in the labelled files, and its answer is the commonest for its labelled sentences.

python -m benchmarks.young_lexicon DATA SHARDS
"""

from collections import defaultdict
from statistics import mode

import numpy as np

from benchmarks import stored
from benchmarks.common import CORPORA, table
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor
from core.seeds import Seed
from core.syntax.features import instances_of
from core.syntax.seeded import frames_of_seeds

SIZES = ((2, 8), (5, 3), (20, 3), (20, 8), (60, 3))  # Classes, and the verbs of each.
LEAST_MEMBERS = 10


def main() -> None:
    given = stored.options(__doc__, runs=3).parse_args()
    shards = stored.shards(given.data, given.shards, "en", CORPORA["en"])
    gold = [row for name in ("ewt-train", "semcor") for row in stored.labels(given.data, "en", name)]
    instances, rows_of, members = instances_of(frames_of_seeds(gold, None)), defaultdict(list), defaultdict(list)
    for number, row in enumerate(gold):
        rows_of[row.lemma].append(number)
    classes = {verb: mode(gold[number].label for number in rows) for verb, rows in rows_of.items()}
    for verb, label in classes.items():
        members[label].append(verb)
    large = [label for label, verbs in members.items() if len(verbs) >= LEAST_MEMBERS]

    def counts(count: int, each: int, run: int) -> list[int]:
        random = np.random.default_rng(run)
        labels = random.choice(large, count, replace=False).tolist()
        seeded = [verb for label in labels for verb in random.choice(members[label], each, replace=False).tolist()]
        seeds = [Seed(classes[verb], lemma=verb) for verb in seeded]
        model = train(Request(Config(), "en", None, shards, [seeds]), Monitor())
        best = model.scorer.rank(model.featuriser.apply(instances), 1).clusters[:, 0]
        others = [verb for verb in classes if verb not in seeded]
        pairs = [(model.scorer.clusters[mode(best[rows_of[verb]])].label, classes[verb]) for verb in others]
        theirs, taken = sum(truth in labels for _, truth in pairs), sum(bool(found) for found, _ in pairs)
        return [len(others), theirs, taken, sum(found == truth for found, truth in pairs)]

    totals = ((*size, *np.mean([counts(*size, run) for run in range(given.runs)], axis=0)) for size in SIZES)
    table(["Classes", "Seeds of each", "Other verbs", "In those classes", "Given one of them", "Rightly"], totals)


if __name__ == "__main__":
    main()
