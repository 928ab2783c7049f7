"""The last step of training: count what the model made of its corpora, and note where examples lie."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, Arrays
from core.browsing.census import RIVALS, Census
from core.browsing.layout import lay_out
from core.browsing.overview import Overview
from core.browsing.tables import keep, ranks, rows_of, trim
from core.induction.featuriser import Featurised
from core.induction.team import ahead
from core.monitor import Monitor
from core.prediction.model import Model
from core.syntax.instances import kind_of
from core.syntax.shard import Shard

VERSION = 1
SLOT_ORDER = ("subject", "dative", "object", "predicate", "prep_", "finite", "nonfinite")
FILLERS = 10  # Of each slot of a cluster.


def build_index(model: Model, shards: Sequence[Shard | Featurised], monitor: Monitor) -> Arrays:
    """Set `model.overview`, and give the examples of each of its senses, as places in `shards`, in random order."""
    census = Census(model.scorer)
    for number, assigned in enumerate(ahead(model.assign, shards)):
        monitor.progress("indexing", number / len(shards))
        census.add(number, assigned)
    verbs, clusters = np.divmod(np.array(list(census.senses), np.int64), max(len(model.scorer.clusters), 1))
    order = np.lexsort((clusters, -census.counts, verbs))
    model.overview = _overview(census, order, verbs[order], clusters[order]).to_arrays()
    examples = census.examples()
    senses = np.argsort(order)[examples["sense"]]
    examples = examples[np.argsort(senses + examples["lot"].astype(np.float64) / 2)]
    monitor.progress("indexing", 1)
    return {
        "version": np.array(VERSION),
        "offsets": np.concatenate([[0], np.cumsum(np.bincount(senses, minlength=len(order)))]),
        "typicality": examples["typicality"].copy(),
        "shards": examples["shard"].copy(),
        "rows": examples["row"].copy(),
        "probabilities": examples["probability"].copy(),
    }


def _overview(census: Census, order: Array, verbs: Array, clusters: Array) -> Overview:
    size, counts, names = len(order), census.counts[order], list(census.features)
    members = csr_array((np.ones(size, np.int32), (clusters, np.arange(size))), (len(census.scorer.clusters), size))
    features = census.sense_features.table((size, len(names)))[order]
    frames = census.sense_frames.table((size, len(census.frames)))[order]
    totals = features.sum(axis=0)
    kinds = np.fromiter(map(("slot", "token", "category").index, map(kind_of, names)), np.int64)

    pooled, sizes = members @ features, members @ counts
    groups = rows_of(pooled) * 3 * len(census.slots) + (3 * census.feature_slots + kinds)[pooled.indices]
    pooled = keep(pooled, ranks(np.unique(groups, return_inverse=True)[1], pooled.data) < FILLERS)
    cluster_features = trim(pooled, 120, 70_000)
    sense_features = trim(keep(features, kinds[features.indices] == 1), 24, 50_000)
    cluster_frames, sense_frames = trim(members @ frames, 8, 20_000), trim(frames, 4, 25_000)
    positions, neighbours = lay_out(_profiles(pooled, sizes, totals), sizes)
    rivals = census.rivals()[order]
    rivals = trim(keep(rivals, rivals.data > 0.02), RIVALS, 50_000)
    rivals.data = np.round(rivals.data * 128) / np.float32(128)

    shown = np.union1d(cluster_features.indices, sense_features.indices)
    shown_frames = np.union1d(cluster_frames.indices, sense_frames.indices)
    slots, all_frames = list(census.slots), list(census.frames)
    return Overview(
        lemmas=list(census.lemmas),
        features=[names[feature] for feature in shown],
        frames=[sorted((slots[slot] for slot in all_frames[frame]), key=_slot_order) for frame in shown_frames],
        verbs=verbs.astype(np.int32),
        clusters=clusters.astype(np.int32),
        counts=counts,
        confidence=(census.probability_sums[order] / counts).astype(np.float16),
        feature_counts=totals[shown],
        positions=positions.astype(np.float16),
        neighbours=neighbours,
        cluster_features=cluster_features[:, shown],
        cluster_frames=cluster_frames[:, shown_frames],
        sense_features=sense_features[:, shown],
        sense_frames=sense_frames[:, shown_frames],
        rivals=rivals,
    )


def _profiles(table: csr_array, sizes: Array, totals: Array) -> csr_array:
    """The root of each feature's rate in each cluster, weighted by the feature's rarity."""
    rarity = np.log1p(sizes.sum() / totals[table.indices])
    weights = np.sqrt(table.data / sizes[rows_of(table)]) * rarity * np.minimum(totals[table.indices] / 20, 1)
    return csr_array((weights.astype(np.float32), table.indices, table.indptr), table.shape)


def _slot_order(slot: str) -> tuple[int, str]:
    return next((place for place, start in enumerate(SLOT_ORDER) if slot.startswith(start)), len(SLOT_ORDER)), slot
