"""What a model would add to a lexicon: members of classes, senses of known verbs, and classes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from core.browsing.browser import Browser, Json
from core.browsing.decisions import Decision
from core.browsing.examples import Examples
from core.browsing.overview import entries
from core.browsing.tables import keep, rows_of, trim

KINDS = ("member", "sense", "class")
EXAMPLES = 3
LEAST_PROBABILITY = 0.1
LEAST_SHARE = 0.02  # Of a verb's instances; less is taken for the model's noise.
SOUND_SHARE = 0.25  # A sense with less of its verb is ranked down.
MOST_CLASSES = 3  # Suggested for one sense.


class Suggestion(NamedTuple):
    kind: str
    score: float
    cluster: int  # Where the instances now lie.
    sense: int | None = None
    lemma: str | None = None
    label: str | None = None  # None for a class, and for a sense that fits no class.
    probability: float | None = None


def suggest(browser: Browser) -> list[Suggestion]:
    """From the best down. A score is a probability times the log of the instances that bear it out."""
    best: dict[object, Suggestion] = {}
    for each in sorted([*_memberships(browser), *_classes(browser)], key=lambda each: -each.score):
        best.setdefault((each.lemma, each.label or each.cluster), each)
    return list(best.values())


def _memberships(browser: Browser) -> list[Suggestion]:
    overview = browser.overview
    shares = overview.counts / overview.verb_counts[overview.verbs]
    strengths = np.log1p(overview.counts) * np.sqrt(np.minimum(shares / SOUND_SHARE, 1))
    in_class, rivals = browser.labelled[overview.clusters], trim(overview.rivals, MOST_CLASSES, overview.rivals.nnz)
    rivals = keep(rivals, rivals.data >= LEAST_PROBABILITY)
    # Each sense is a candidate for its own cluster, which may have no class, and for its rivals.
    senses = np.concatenate([np.arange(len(shares)), rows_of(rivals)])
    targets = np.concatenate([overview.clusters, rivals.indices])
    probabilities = np.concatenate([overview.confidence / np.where(in_class, 1, 2), rivals.data]).astype(float).round(3)
    kept = (shares[senses] >= LEAST_SHARE) & (probabilities >= LEAST_PROBABILITY)
    senses, targets, probabilities = senses[kept], targets[kept], probabilities[kept]
    columns = (senses, overview.verbs[senses], overview.clusters[senses], targets, probabilities, strengths[senses])
    found = []
    for sense, verb, number, target, probability, strength in zip(*(each.tolist() for each in columns), strict=True):
        lemma, label = overview.lemmas[verb], browser.clusters[target].label
        known = browser.classes_of.get(lemma, ())
        if label not in known and (label or known):
            kind = "sense" if known else "member"
            found.append(Suggestion(kind, probability * strength, number, sense, lemma, label, probability))
    placed = {each.sense for each in found if each.label}
    return [each for each in found if each.label or each.sense not in placed]


def _classes(browser: Browser) -> list[Suggestion]:
    """A discovered cluster is a better class the more verbs share it evenly, and the less one class explains them."""
    overview, size = browser.overview, len(browser.clusters)
    counts = overview.counts * browser.is_member
    totals = np.bincount(overview.clusters, counts, size)
    shares = counts / np.maximum(totals, 1)[overview.clusters]
    verbs = 1 / np.maximum(np.bincount(overview.clusters, shares**2, size), 1e-9)
    confidence = np.bincount(overview.clusters, shares * overview.confidence, size)
    explained = np.bincount(overview.clusters, shares * overview.rivals.max(axis=1).toarray().ravel(), size)
    scores = np.log1p(totals) * np.log1p(np.minimum(verbs, 10)) * confidence * (1 - explained / 2)
    numbers = np.flatnonzero(~browser.labelled & (browser.member_counts > 1))
    return [Suggestion("class", float(scores[number]), number) for number in numbers.tolist()]


def undecided(suggestions: Iterable[Suggestion], decisions: Sequence[Decision], browser: Browser) -> list[Suggestion]:
    """Those that no decision has answered. A sense that was given a class needs no other."""
    pairs, senses, clusters = set(), set(), set()
    for each in decisions:
        if each.subject[0] == "verb":
            pairs.add((each.lemma, each.label))
            if each.action != "reject" or each.label is None:
                senses.add((each.lemma, each.cluster))
        elif each.subject[0] == "cluster":
            places = {(lemma, cluster) for lemma in each.verbs or () for cluster in (each.cluster, each.other)}
            clusters |= places
            if each.action != "reject":
                senses |= places
                pairs |= {(lemma, each.label) for lemma in each.verbs or ()}

    def is_open(each: Suggestion) -> bool:
        cluster = browser.clusters[each.cluster].id
        if each.sense is None:
            return (browser.leading_verbs(each.cluster, 1)[0], cluster) not in clusters
        return (each.lemma, cluster) not in senses and (each.label is None or (each.lemma, each.label) not in pairs)

    return list(filter(is_open, suggestions))


def with_evidence(suggestion: Suggestion, examples: Examples) -> Json:
    browser, sense, label = examples.browser, suggestion.sense, suggestion.label
    shown = {
        "kind": suggestion.kind,
        "score": round(suggestion.score, 3),
        "lemma": suggestion.lemma,
        "class": label,
        "probability": suggestion.probability,
        "cluster": browser.clusters[suggestion.cluster].id,
    }
    if sense is None:
        senses = browser.members(suggestion.cluster)
        cluster = browser.cluster(suggestion.cluster)
        evidence = {key: cluster[key] for key in ("instances", "frames", "slots")}
        evidence["verbs"] = [browser.overview.lemma(each) for each in senses[:40]]
        return shown | {"evidence": evidence, "examples": examples.typical(senses, 2 * EXAMPLES)}
    details = browser.sense_in_full(sense)
    evidence = {key: details[key] for key in ("instances", "share", "frames", "slots", "alternatives")}
    evidence["known"] = browser.classes_of.get(details["lemma"], [])
    home = suggestion.cluster if label is None else browser.class_numbers[label]
    evidence["verbs"] = [lemma for lemma in browser.leading_verbs(home, 9) if lemma != suggestion.lemma][:8]
    evidence["shared_features"] = _shared_features(browser, sense, home) if home != suggestion.cluster else []
    return shown | {"evidence": evidence, "examples": examples.typical([sense], EXAMPLES)}


def _shared_features(browser: Browser, sense: int, cluster: int) -> list[str]:
    overview = browser.overview
    theirs = dict(entries(overview.cluster_features, cluster))
    return [overview.features[feature] for feature, _ in entries(overview.sense_features, sense) if feature in theirs]
