"""The annotation loop: accuracy against decisions, in the queue's order and in random order.

python -m benchmarks.loop DATA [--only nothing lexicon]

Gold labels stand in for the person. The corpus is ewt-train's labelled verbs, so that every question can be answered.
Each answer becomes a seed as it does in the service, and the model is retrained from the last one after each round.
Accuracy is on ewt-dev, which is in neither the corpus nor the seeds. The loop starts from no seeds, or from VerbNet.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.common import arguments, table
from benchmarks.stored import labels
from core.arrays import nest
from core.browsing.browser import Browser, Json
from core.browsing.decisions import Decision, resolve
from core.browsing.examples import Examples
from core.browsing.index import build_index
from core.browsing.queue import Queue
from core.formats.reading import Report, read_lexicon
from core.induction.config import Config
from core.induction.preparation import class_name
from core.induction.training import Request, train
from core.monitor import Monitor
from core.prediction.model import Model
from core.seeds import Seed
from core.syntax.features import instances_of
from core.syntax.instances import Instances
from core.syntax.seeded import frames_of_seeds
from core.syntax.shard import Shard, extract


@dataclass
class Task:
    request: Request
    answers: dict[tuple[str, int], str]  # By sentence and the verb's start.
    held_out: Instances
    right: list[str]


def pool_of(gold: list[Seed]) -> tuple[Shard, dict[tuple[str, int], str]]:
    """A shard of the verbs that extraction finds and that have a label, and those labels."""
    parses = {seed.parse.text: seed.parse for seed in gold if seed.parse}
    texts, whole = list(parses), extract(list(parses.values()), None)
    classes = {(seed.text, seed.start): seed.label for seed in gold}
    rows, answers, source = [], {}, 0
    for row in range(len(whole)):
        text, start, _ = whole.occurrence(row)
        while text not in texts[source]:
            source += 1
        if label := classes.get((texts[source], texts[source].index(text) + start)):
            rows.append(row)
            answers[text, start] = label
    kept = nest(instances=whole.instances.take(np.array(rows)).to_arrays(), places={"rows": whole.places[rows]})
    return Shard({**whole.to_arrays(), **kept}), answers


def task_of(data: Path, start: str) -> Task:
    lexicon = None
    if start == "lexicon":
        with (data / "en" / "verbnet-3.3.zip").open("rb") as file:
            lexicon = read_lexicon(file, "verbnet-3.3.zip", Report())
    shard, answers = pool_of(labels(data, "en", "ewt-train"))
    gold = labels(data, "en", "ewt-dev")
    request = Request(Config(), "en", None, [shard], lexicon=lexicon)
    return Task(
        request, answers, instances_of(frames_of_seeds(gold, None)), [class_name(s.label, lexicon) for s in gold]
    )


def accuracy(model: Model, task: Task) -> float:
    names = [*(cluster.label for cluster in model.scorer.clusters), None]
    best = model.rank(task.held_out, 1).clusters[:, 0]
    return 100 * float(np.mean([names[cluster] == right for cluster, right in zip(best, task.right, strict=True)]))


def at_random(shard: Shard, seed: int) -> Iterator[Json]:
    for row in np.random.default_rng(seed).permutation(len(shard)).tolist():
        yield shard.occurrence(row)._asdict() | {"lemma": shard.instances.lemma(row)}


def run(task: Task, first: Model, steps: list[int], order: Iterator[Json] | None) -> list[float]:
    """The accuracy after each number of decisions in `steps`. Without `order`, the queue chooses."""
    model, shards, scores = first, task.request.shards, [accuracy(first, task)]
    decisions: list[Decision] = []
    seeds: list[Seed] = []
    for total in steps[1:]:
        index = build_index(model, shards, Monitor())
        examples = Examples(Browser(model), index, shards)
        asked = order or (example for _, example in Queue(examples).sentences(decisions, []))
        for example in list(islice(asked, total - len(decisions))):
            place = {key: example[key] for key in ("text", "start", "end", "lemma")}
            label = task.answers[example["text"], example["start"]]
            decision, made = resolve(Decision("relabel", label=label, **place), examples, ())
            decisions.append(decision)
            seeds += made
        model = train(replace(task.request, seeds=[seeds], previous=model), Monitor())
        scores.append(accuracy(model, task))
    return scores


def rows(task: Task, options: argparse.Namespace) -> Iterator[Sequence[object]]:
    first = train(task.request, Monitor())
    steps = list(range(0, options.decisions + 1, options.round))
    longer = steps + list(range(steps[-1] + 4 * options.round, 4 * options.decisions + 1, 4 * options.round))
    queue = run(task, first, steps, None)
    orders = [run(task, first, longer, at_random(task.request.shards[0], seed)) for seed in range(options.orders)]
    random, spread = np.mean(orders, axis=0), np.std(orders, axis=0)
    for place, step in enumerate(longer):
        cells = [step, "", f"{random[place]:.1f} ± {spread[place]:.1f}", "", ""]
        if place < len(steps):
            needed = np.interp(queue[place], np.maximum.accumulate(random), longer)
            beyond = bool(queue[place] > random.max())
            cells[1] = f"{queue[place]:.1f}"
            if step and needed:
                cells[3:] = [f"{'over ' * beyond}{needed:,.0f}", f"{'under ' * beyond}{step / needed:.2f}"]
        yield cells


def main() -> None:
    options = arguments(
        __doc__,
        "nothing",
        "lexicon",
        decisions=(400, "in the queue's order; random order gets four times as many"),
        round=(50, "decisions between retrainings"),
        orders=(3, "random orders to average"),
    )
    for start in options.only:
        task = task_of(options.data, start)
        print(f"\nStarting from {start}: {len(task.answers):,} verbs to annotate, {len(task.right):,} held out")
        table(
            ("Decisions", "Queue", "Random order", "Random decisions to match the queue", "Ratio"), rows(task, options)
        )


if __name__ == "__main__":
    main()
