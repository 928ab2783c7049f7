"""From a model's answers to the figures of one run, and from runs to a report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from core.evaluation import metrics
from core.seeds import Seed

Figures = dict[str, Any]
"""Nested dictionaries that can be written as JSON."""

Members = Mapping[str, Collection[str]]
"""The verbs that seeds or a lexicon put in each class."""

SECTIONS = ("overall", "seeded", "unseeded", "senses")


@dataclass(frozen=True)
class Answer:
    """What a system says of one gold row. The baselines give no probability and no arguments."""

    cluster: str
    label: str | None = None
    probability: float | None = None
    arguments: Sequence[dict[str, Any]] | None = None  # As /predict writes them.


Pairs = Sequence[tuple[Seed, Answer]]


def _role_scores(pairs: Pairs) -> dict[str, float]:
    total = by_head = by_span = 0
    for row, answer in pairs:
        if row.roles is None or answer.arguments is None:
            continue
        found = [argument for argument in answer.arguments if argument["role"]]
        total += len(found) + len(row.roles)
        for gold in row.roles:
            same = [each for each in found if _role_name(each["role"]) == _role_name(gold.role)]
            by_head += any(gold.start <= each["head"]["start"] < gold.end for each in same)
            by_span += any(each["start"] == gold.start and each["end"] == gold.end for each in same)
    return {"role_head_f1": 2 * by_head / total, "role_span_f1": 2 * by_span / total} if total else {}


def _role_name(role: str) -> str:
    return role.lower().replace("-", "_")


def _class_scores(pairs: Pairs, ambiguous: Collection[str | None]) -> dict[str, float]:
    right = [row.label == answer.label for row, answer in pairs]
    scores = {"accuracy": fmean(right)}
    if hard := [hit for hit, (row, _) in zip(right, pairs, strict=True) if row.lemma in ambiguous]:
        scores["ambiguous_accuracy"] = fmean(hard)
    if probabilities := [answer.probability for _, answer in pairs if answer.probability is not None]:
        scores["calibration_error"] = metrics.calibration_error(probabilities, right)
    return scores | _role_scores(pairs)


def _by_verb(pairs: Pairs) -> dict[str, Figures]:
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for row, answer in pairs:
        groups[row.lemma or ""].append((answer.cluster, row.label))
    figures = {}
    for lemma, group in groups.items():
        clusters, gold = zip(*group, strict=True)
        figures[lemma] = {
            "instances": len(gold),
            "senses": len(set(gold)),
            "scores": metrics.sense_scores(clusters, gold),
        }
    return figures


def _over_verbs(verbs: dict[str, Figures]) -> dict[str, float]:
    """Each measure's mean over the verbs that have it, weighted by their instances."""
    weighted = defaultdict(list)
    for verb in verbs.values():
        for name, value in verb["scores"].items():
            weighted[name].append((value, verb["instances"]))
    return {name: fmean(*zip(*values, strict=True)) for name, values in weighted.items()}


def _most_frequent_class(gold: Sequence[Seed], counted: Sequence[Seed], members: Members) -> list[Answer]:
    """Each verb's commonest class in `counted`; else the commonest of those that list it; else the commonest of all."""
    sizes = Counter(row.label for row in counted)
    best = {verb: label for label in sorted(members, key=sizes.__getitem__) for verb in members[label]}
    best |= {verb: label for verb, (label, _) in metrics.majorities((r.lemma or "", r.label) for r in counted).items()}
    otherwise = max(sizes, key=sizes.__getitem__)
    return [Answer(label, label) for label in (best.get(row.lemma or "", otherwise) for row in gold)]


def score_run(gold: Sequence[Seed], answers: Sequence[Answer], seeds: Sequence[Seed], classes: Members) -> Figures:
    """`classes` are those that the model has, and `seeds` the positive ones that it learned from, if known."""
    systems = {
        "model": answers,
        "one_cluster_per_verb": [Answer(row.lemma or "") for row in gold],
        "most_frequent_class": _most_frequent_class(gold, seeds or gold, classes),
    }
    classifiers = {"most_frequent_class", "model"} if classes else {"most_frequent_class"}
    senses = Counter(lemma for lemma, _ in {(row.lemma, row.label) for row in [*gold, *seeds]})
    ambiguous = {lemma for lemma, count in senses.items() if count > 1}
    seeded = {*classes, *(row.label for row in seeds)}
    learned = {(row.text, row.start) for row in seeds}

    run: Figures = {section: {} for section in SECTIONS}
    for system, given in systems.items():
        everything = list(zip(gold, given, strict=True))
        sections = {
            "overall": everything,
            "seeded": [pair for pair in everything if pair[0].label in seeded],
            "unseeded": [pair for pair in everything if pair[0].label not in seeded],
        }
        for section, pairs in sections.items():
            if pairs:
                columns = zip(*((row.lemma, answer.cluster, row.label) for row, answer in pairs), strict=True)
                run[section][system] = metrics.clustering_scores(*columns)
                run[section][system] |= _class_scores(pairs, ambiguous) if system in classifiers else {}
        verbs = _by_verb(everything)
        run["senses"][system] = _over_verbs(verbs)
        run.setdefault("verbs", verbs)
    return run | {
        "instances": len(gold),
        "also_seeds": sum((row.text, row.start) in learned for row in gold),
        "most_frequent_class_from": "seeds" if seeds else "gold",
    }


def _spread(runs: Sequence[Figures]) -> Figures:
    """The same tree with a mean and a deviation, in percent, at each leaf, over the runs that have that leaf."""
    tree = {}
    for name in dict.fromkeys(name for run in runs for name in run):
        values = [run[name] for run in runs if name in run]
        if isinstance(values[0], dict):
            tree[name] = _spread(values)
        else:
            deviation = stdev(values) if len(values) > 1 else 0.0
            tree[name] = {"mean": round(100 * fmean(values), 2), "deviation": round(100 * deviation, 2)}
    return tree


def summarise(runs: Sequence[Figures]) -> Figures:
    """The report that docs/evaluation.md describes."""
    verbs = {lemma: verb for run in runs for lemma, verb in run["verbs"].items()}
    scores = _spread([{lemma: verb["scores"] for lemma, verb in run["verbs"].items()} for run in runs])
    return {
        "runs": len(runs),
        **{name: round(fmean(run[name] for run in runs)) for name in ("instances", "skipped", "also_seeds")},
        "most_frequent_class_from": runs[0]["most_frequent_class_from"],
        **_spread([{section: run[section] for section in SECTIONS} for run in runs]),
        "verbs": [
            {"lemma": lemma, "instances": verb["instances"], "senses": verb["senses"], **scores[lemma]}
            for lemma, verb in sorted(verbs.items(), key=lambda item: (-item[1]["instances"], item[0]))
        ],
    }
