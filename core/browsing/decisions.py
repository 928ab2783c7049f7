"""An annotator's decisions, and the seeds that each one stands for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Array
from core.browsing.browser import Browser
from core.browsing.examples import Examples
from core.errors import InputError
from core.induction.preparation import class_name, resolved
from core.seeds import Seed

ACTIONS = ("accept", "reject", "relabel", "name", "merge", "split", "undo")
ANCHORS = 3  # The typical sentences that tie a verb's membership to one of its senses.

Subject = tuple[Any, ...]


@dataclass(frozen=True)
class Decision:
    """About a sentence (`text`, `start`, `end`, `lemma`), else a verb (`lemma`), else a `cluster`."""

    action: str
    model: str | None = None  # In which `cluster` and `other` are ids.
    label: str | None = None
    previous: str | None = None  # The class that a relabelled verb leaves.
    text: str | None = None
    start: int | None = None
    end: int | None = None
    lemma: str | None = None
    cluster: str | None = None
    other: str | None = None  # The cluster to merge with.
    verbs: Sequence[str] | None = None  # Those that a cluster's decision is about.
    version: int | None = None  # The decision to undo.
    author: str | None = None

    @property
    def subject(self) -> Subject:
        if self.text is not None:
            return ("sentence", self.text, self.start)
        return ("verb", self.lemma) if self.lemma is not None else ("cluster", self.cluster)

    def replaces(self, earlier: "Decision") -> bool:
        """Whether this answers the same question again. Classes ruled out add up, and a verb may be in several."""
        if self.subject != earlier.subject or self.subject[0] == "cluster":
            return False
        if self.text is not None and "reject" not in (self.action, earlier.action):
            return True
        same_sense = self.cluster == earlier.cluster or "reject" in (self.action, earlier.action)
        return (earlier.label == self.label and (self.text is not None or same_sense)) or (
            earlier.action != "reject" and self.previous is not None and earlier.label == self.previous
        )


def resolve(decision: Decision, examples: Examples, given: Iterable[Seed]) -> tuple[Decision, list[Seed]]:
    """The decision with its blanks filled in, and its seeds. `given`, the seeds so far, is read only if needed."""
    browser = examples.browser
    if decision.label is not None:
        decision = replace(decision, label=class_name(decision.label, browser.model.lexicon, decision.lemma))
    if decision.action in ("name", "merge", "split"):
        return _regroup(decision, examples, given)
    if decision.text is not None:
        return decision, [_sentence_seed(decision, examples)]
    if decision.lemma is not None:
        return decision, _verb_seeds(decision, examples)
    if decision.action != "reject" or decision.cluster is None:
        raise InputError(f"To {decision.action}, give a verb as `lemma`, and `text`, `start` and `end` for a sentence.")
    # Turning down a candidate class says nothing of its verbs; it only takes the candidate out of the queue.
    return replace(decision, verbs=browser.leading_verbs(_number(browser, decision.cluster), 8)), []


def _label(decision: Decision) -> str:
    if decision.label is None:
        raise InputError(f"To {decision.action}, give the name of a class as `label`.")
    return decision.label


def _number(browser: Browser, cluster: str | None) -> int:
    if cluster not in browser.numbers:
        raise InputError(f"The model has no cluster {cluster!r}. Give the id of one of its clusters.")
    return browser.numbers[cluster]


def _senses(decision: Decision, browser: Browser) -> Array:
    """Of the decision's verb; only the one in its cluster, if it names one."""
    senses = browser.overview.senses_of(decision.lemma or "")
    if decision.cluster is None:
        return senses
    return senses[browser.overview.clusters[senses] == _number(browser, decision.cluster)]


def _sentence_seed(decision: Decision, examples: Examples) -> Seed:
    text, start, end = decision.text or "", decision.start, decision.end
    if start is None or end is None or not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise InputError(f"`start` and `end` must mark the verb, within the {len(text)} code points of `text`.")
    # With the corpus's own parse, the seed has the instance's features, and needs no parser for its language.
    number = examples.find(_senses(decision, examples.browser), text, start)
    parse = None if number is None else examples.parse(number)
    return Seed(_label(decision), text, start, end, decision.lemma, negative=decision.action == "reject", parse=parse)


def _anchors(examples: Examples, senses: Iterable[int], label: str) -> list[Seed]:
    shown = {number: examples.show(number) for sense in senses for number in examples.of(np.array([sense]))[:ANCHORS]}
    return [
        Seed(label, each["text"], each["start"], each["end"], each["lemma"], parse=examples.parse(number))
        for number, each in shown.items()
    ]


def _verb_seeds(decision: Decision, examples: Examples) -> list[Seed]:
    lemma = decision.lemma or ""
    senses = [] if decision.cluster is None else _senses(decision, examples.browser).tolist()
    if decision.action == "reject" and decision.label is None and senses:
        return []  # A suggested sense without a class is turned down.
    label = _label(decision)
    if decision.action == "reject":
        return [Seed(label, lemma=lemma, negative=True)]
    left = [Seed(decision.previous, lemma=lemma, negative=True)] if decision.previous not in (None, label) else []
    return [*left, Seed(label, lemma=lemma), *_anchors(examples, senses, label)]


def _regroup(decision: Decision, examples: Examples, given: Iterable[Seed]) -> tuple[Decision, list[Seed]]:
    """Naming, merging and splitting all move some verbs of some clusters to one class."""
    browser = examples.browser
    numbers = [_number(browser, decision.cluster)]
    if decision.action == "merge":
        numbers.append(_number(browser, decision.other))
        if numbers[0] == numbers[1]:
            raise InputError("A cluster cannot be merged with itself. Give another cluster as `other`.")
        names = [decision.label, *(browser.clusters[number].label for number in reversed(numbers))]
        decision = replace(decision, label=next(filter(None, names), None))
    if decision.action == "split" and not decision.verbs:
        raise InputError("To split, give the verbs that leave the cluster as `verbs`.")
    label = _label(decision)
    leaving = [number for number in numbers if browser.clusters[number].label != label]
    if not leaving:
        raise InputError(f"The cluster is {label!r} already. Give another name.")
    given = list(given) if browser.labelled[leaving].any() else []
    seeds = [seed for number in leaving for seed in _move(examples, number, decision.verbs, label, given)]
    if not seeds:
        raise InputError("The cluster has no verb to move.")
    verbs = list(dict.fromkeys(seed.lemma for seed in seeds if seed.lemma and seed.text is None))
    return replace(decision, verbs=verbs, previous=browser.clusters[leaving[0]].label), seeds


def _move(examples: Examples, number: int, verbs: Sequence[str] | None, label: str, given: list[Seed]) -> list[Seed]:
    browser, overview = examples.browser, examples.browser.overview
    old = browser.clusters[number].label
    known = browser.model.info.known.get(old or "", [])
    senses = {overview.lemma(sense): sense for sense in overview.senses_in(number)}
    theirs = [seed for seed in resolved(given, browser.model.lexicon) if seed.label == old]
    if verbs is None:
        members = [overview.lemma(sense) for sense in browser.members(number)]
        decided = {seed.lemma: not seed.negative for seed in theirs if seed.lemma and seed.text is None}
        # A class keeps the members that people gave it, and a discovered cluster those that the model did.
        listed = [*known, *decided] if old else members
        moving = [lemma for lemma in dict.fromkeys(listed) if decided.get(lemma, True)]
    else:
        moving = list(dict.fromkeys(verbs))
        if strangers := [lemma for lemma in moving if lemma not in senses and lemma not in known]:
            raise InputError(f"{strangers[0]!r} is not a verb of the cluster. Give only its own verbs as `verbs`.")
        theirs = [seed for seed in theirs if seed.lemma in moving]
    seeds = [Seed(old, lemma=lemma, negative=True) for lemma in moving if old]
    seeds += [Seed(old, feature=seed.feature, negative=True) for seed in theirs if old and seed.feature]
    seeds += [replace(seed, label=label) for seed in theirs if seed.text is not None or seed.feature]
    seeds += [Seed(label, lemma=lemma) for lemma in moving]
    if old and verbs is None:
        return seeds
    return seeds + _anchors(examples, [senses[lemma] for lemma in moving if lemma in senses], label)
