"""What moved between two models, from their counts alone. So any two can be compared, and moves are net ones."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.browsing.browser import Browser, Json
from core.syntax.instances import look_up

LEAST_SHARE = 0.01


class Comparison:
    """A verb has moved by the part of its instances that would have to change cluster to give the new shares."""

    def __init__(self, before: Browser, after: Browser) -> None:
        self.before, self.after = before, after
        old, new = before.overview, after.overview
        verbs = look_up(old.lemmas, new.verb_numbers)[old.verbs]
        self._senses = np.flatnonzero(verbs >= 0)
        self._verbs = verbs[self._senses]
        self._matches = self._match()
        shares = (old.counts / old.verb_counts[old.verbs])[self._senses]
        matches = self._matches[old.clusters[self._senses]]
        shape, matched = (len(new.lemmas), len(after.clusters)), matches >= 0
        was = csr_array((shares[matched], (self._verbs[matched], matches[matched])), shape)
        now = csr_array((new.counts / new.verb_counts[new.verbs], (new.verbs, new.clusters)), shape)
        self._common = np.bincount(self._verbs, minlength=len(new.lemmas)) > 0
        gains = (now - was).maximum(0).sum(axis=1)
        self.moved = np.rint(gains * new.verb_counts * self._common).astype(np.int64)
        self.movers = np.argsort(-self.moved, kind="stable")[: np.count_nonzero(self.moved)]

    def _match(self) -> Array:
        """Each old cluster's counterpart, or -1: the same class, or the discovered cluster with most of its verbs."""
        old, new = self.before.overview, self.after.overview
        matches = look_up([cluster.label or "" for cluster in self.before.clusters], self.after.class_numbers)
        clusters, size = old.clusters[self._senses], len(new.lemmas)
        left = csr_array((np.sqrt(old.counts[self._senses]), (clusters, self._verbs)), (len(matches), size))
        right = csr_array((np.sqrt(new.counts), (new.verbs, new.clusters)), (size, len(self.after.clusters)))
        overlap = (left @ right).tocoo()
        free = np.flatnonzero(~self.before.labelled[overlap.row] & ~self.after.labelled[overlap.col])
        taken = set()
        for row, column in np.stack(overlap.coords, axis=1)[free[np.argsort(-overlap.data[free])]].tolist():
            if column not in taken and matches[row] < 0:
                matches[row] = column
                taken.add(column)
        return matches

    def summary(self) -> Json:
        before, after = self.before.class_numbers, self.after.class_numbers
        return {
            "instances": int(self.after.overview.verb_counts[self._common].sum()),
            "moved": int(self.moved.sum()),
            "verbs": int(self._common.sum()),
            "classes_added": [label for label in after if label not in before],
            "classes_removed": [label for label in before if label not in after],
            "before": _totals(self.before),
            "after": _totals(self.after),
        }

    def move(self, verb: int) -> Json:
        lemma = self.after.overview.lemmas[verb]
        return {
            "lemma": lemma,
            "instances": int(self.after.overview.verb_counts[verb]),
            "moved": int(self.moved[verb]),
            "before": _senses(self.before, lemma),
            "after": _senses(self.after, lemma),
        }


def _senses(browser: Browser, lemma: str) -> list[Json]:
    senses = [browser.sense(sense) for sense in browser.overview.senses_of(lemma)[:6]]
    return [sense for sense in senses if sense["share"] >= LEAST_SHARE]


def _totals(browser: Browser) -> Json:
    counts = browser.overview.cluster_counts
    return {
        "instances": int(counts.sum()),
        "in_classes": int(counts[browser.labelled].sum()),
        "classes": len(browser.class_numbers),
        "discovered": int(np.count_nonzero(counts[~browser.labelled])),
        "senses": len(browser.overview.counts),
    }
