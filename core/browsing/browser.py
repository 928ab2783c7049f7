"""A model's clusters and verbs, described for people."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.browsing.overview import Overview, entries
from core.prediction.model import Model
from core.syntax.instances import kind_of, numbered, slot_of

Json = dict[str, Any]

MEMBER_SHARE = 0.1  # A verb is a member where it has this part of its own instances, or of the cluster's.
TYPICAL_FEATURES = 12


class Browser:
    """Needs only the model, so the starter and imported models can be browsed. Safe to share between threads."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.overview = Overview.from_arrays(model.overview)
        self.clusters = model.scorer.clusters
        self.numbers = numbered(cluster.id for cluster in self.clusters)
        self.labelled = np.array([cluster.label is not None for cluster in self.clusters], bool)

    @cached_property
    def classes_of(self) -> dict[str, list[str]]:
        """The classes that seeds or the lexicon give each verb."""
        classes = defaultdict(list)
        for label, lemmas in self.model.info.known.items():
            for lemma in lemmas:
                classes[lemma].append(label)
        return dict(classes)

    @cached_property
    def class_numbers(self) -> dict[str, int]:
        return {cluster.label: number for number, cluster in enumerate(self.clusters) if cluster.label is not None}

    @cached_property
    def is_member(self) -> Array:
        """For each sense, whether it is more than a stray part of its cluster."""
        overview = self.overview
        smaller = np.minimum(overview.verb_counts[overview.verbs], overview.cluster_counts[overview.clusters])
        return overview.counts >= MEMBER_SHARE * smaller

    @cached_property
    def member_counts(self) -> Array:
        return np.bincount(self.overview.clusters[self.is_member], minlength=len(self.clusters))

    def is_known(self, sense: int) -> bool:
        label = self.clusters[self.overview.clusters[sense]].label
        return label in self.classes_of.get(self.overview.lemma(sense), ())

    def members(self, number: int) -> Array:
        senses = self.overview.senses_in(number)
        return senses[self.is_member[senses]]

    def leading_verbs(self, number: int, most: int) -> list[str]:
        lemmas = [self.overview.lemma(sense) for sense in self.overview.senses_in(number)[:most]]
        return lemmas or self.model.info.known.get(self.clusters[number].label or "", [])[:most]

    def mention(self, number: int) -> Json:
        """Enough to name a cluster and to link to it."""
        cluster = self.clusters[number]
        name = cluster.label or ", ".join(self.leading_verbs(number, 3)) or f"cluster {cluster.id}"
        return {"cluster": cluster.id, "class": cluster.label, "name": name}

    def summary(self, number: int) -> Json:
        return self.mention(number) | {
            "instances": int(self.overview.cluster_counts[number]),
            "members": int(self.member_counts[number]),
            "verbs": self.leading_verbs(number, 8),
        }

    def cluster(self, number: int) -> Json:
        overview = self.overview
        return self.summary(number) | {
            "known": self.model.info.known.get(self.clusters[number].label or "", []),
            "frames": self._frames(overview.cluster_frames, number),
            "slots": self._slots(overview.cluster_features, number),
            "features": self.typical_features(number),
            "neighbours": [self.summary(other) for other in overview.neighbours[number] if other >= 0],
        }

    def typical_features(self, number: int) -> list[Json]:
        """Ranked by their part in the divergence of the cluster from the corpus."""
        overview = self.overview
        share = overview.cluster_counts[number] / max(overview.counts.sum(), 1)
        features: list[Json] = [
            {"feature": overview.features[f], "count": count, "lift": float(count / share / overview.feature_counts[f])}
            for f, count in entries(overview.cluster_features, number)
        ]
        return sorted(features, key=lambda each: -each["count"] * np.log(each["lift"]))[:TYPICAL_FEATURES]

    def sense(self, sense: int) -> Json:
        overview = self.overview
        number, lemma, count = overview.clusters[sense], overview.lemma(sense), int(overview.counts[sense])
        return self.mention(number) | {
            "lemma": lemma,
            "sense": f"{lemma}#{self.clusters[number].id}",
            "instances": count,
            "share": count / int(overview.verb_counts[overview.verbs[sense]]),
            "confidence": round(float(overview.confidence[sense]), 3),
            "known": self.is_known(sense),
            "member": bool(self.is_member[sense]),
        }

    def sense_in_full(self, sense: int) -> Json:
        overview = self.overview
        return self.sense(sense) | {
            "frames": self._frames(overview.sense_frames, sense),
            "slots": self._slots(overview.sense_features, sense),
            "alternatives": [
                self.mention(number) | {"probability": share} for number, share in entries(overview.rivals, sense)
            ],
        }

    def verb(self, lemma: str) -> Json:
        senses = self.overview.senses_of(lemma)
        return {
            "lemma": lemma,
            "instances": int(self.overview.counts[senses].sum()),
            "senses": len(senses),
            "known": self.classes_of.get(lemma, []),
        }

    @cached_property
    def lemmas(self) -> list[str]:
        """The corpus's verbs from the commonest down, then those known only from seeds or the lexicon."""
        counts = self.overview.verb_counts
        seen = [self.overview.lemmas[verb] for verb in np.argsort(-counts, kind="stable") if counts[verb]]
        return list(dict.fromkeys([*seen, *sorted(self.classes_of)]))

    def find_verbs(self, query: str) -> list[str]:
        """The verb itself, then those that begin with the query, then those that hold it."""
        query = _folded(query)
        found = [lemma for lemma in self.lemmas if query in lemma.casefold()]
        return sorted(found, key=lambda lemma: (lemma != query, not lemma.startswith(query)))

    def find_clusters(self, query: str, kind: str | None) -> list[int]:
        """By id, class or member. Larger clusters come first; so do those with more of a verb that is the query."""
        overview, query = self.overview, _folded(query)
        wanted = self.labelled | (overview.cluster_counts > 0)
        if kind:
            wanted &= self.labelled == (kind == "class")
        exact = np.zeros(len(self.clusters))
        if query:
            senses = overview.senses_of(query)
            exact[overview.clusters[senses]] = overview.counts[senses]
            for number, cluster in enumerate(self.clusters):
                if query in (cluster.id, _folded(cluster.label or "")):
                    exact[number] = np.inf
            wanted &= (exact > 0) | np.array([query in words for words in self._words], bool)
        order = np.lexsort((-overview.cluster_counts, -exact))
        return order[wanted[order]].tolist()

    @cached_property
    def _words(self) -> list[str]:
        words = [
            [cluster.label or "", *self.model.info.known.get(cluster.label or "", ())] for cluster in self.clusters
        ]
        overview = self.overview
        for number, verb in np.stack([overview.clusters, overview.verbs], axis=1)[self.is_member].tolist():
            words[number].append(overview.lemmas[verb])
        return [_folded("\n".join(each)) for each in words]

    @cached_property
    def points(self) -> list[Json]:
        """The map, larger clusters first."""
        counts, positions = self.overview.cluster_counts.tolist(), self.overview.positions.astype(float).round(4)
        return [
            self.mention(number) | {"instances": counts[number], "x": positions[number, 0], "y": positions[number, 1]}
            for number in self.find_clusters("", None)
            if counts[number]
        ]

    def _frames(self, table: csr_array, row: int) -> list[Json]:
        return [{"slots": self.overview.frames[frame], "count": count} for frame, count in entries(table, row)]

    def _slots(self, table: csr_array, row: int) -> list[Json]:
        slots: dict[str, Json] = {}
        for number, count in entries(table, row):
            feature = self.overview.features[number]
            slot, kind = slot_of(feature), kind_of(feature)
            found = slots.setdefault(slot, {"slot": slot, "count": None, "fillers": [], "categories": []})
            if kind == "slot":
                found["count"] = count
            else:
                filler = {"word": feature[len(slot) + 1 :], "count": count}
                found["fillers" if kind == "token" else "categories"].append(filler)
        return list(slots.values())


def _folded(text: str) -> str:
    return text.strip().casefold().replace(" ", "_")
