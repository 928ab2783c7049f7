"""New classes: groups of the verbs that no seeded class claims."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform
from scipy.special import softmax

from core.arrays import Array
from core.induction.default.affinity import Affinity
from core.induction.default.families import Families
from core.induction.default.space import Vectors
from core.induction.default.tables import chunks, largest, scaled, table
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.syntax.instances import look_up

MOST_FOUNDERS = 1500
HEIGHT = 0.9  # Ward's linkage of 1 - cosine is cut here, which is what sets the number of clusters.
LOYALTY = 0.9  # A founder's probability for its own group, of that for all groups.
TEMPERATURE = 0.05


def found_groups(problem: Problem, families: Families, space: Vectors, unclaimed: Array) -> tuple[Array, int]:
    """Each founding verb's cluster, else -1; and the number of clusters, the classes included."""
    classes, asked = len(problem.classes), problem.config.clusters
    homes = np.full(len(families.lemmas), -1)
    least = min(1 + len(problem.corpus) // 2000, 5)
    founders = np.argsort(-families.frequency, kind="stable")
    founders = founders[unclaimed[founders] & (families.frequency[founders] >= least)][:MOST_FOUNDERS]
    if problem.previous:
        homes[founders] = _earlier_homes(problem, [families.lemmas[verb] for verb in founders])
        homes[homes < classes] = -1
        count = len(lineup_of(problem).clusters)
        if (homes >= 0).any() or (asked is None and count == classes):
            return homes, count
    if (asked is not None and asked <= classes) or not len(founders):
        return homes, asked or max(classes, 1)
    groups = np.ones(1, int)
    if len(founders) > 1:
        distances = squareform(np.maximum(1 - space[founders].against(space[founders]), 0), checks=False)
        tree = linkage(distances, "ward")
        groups = fcluster(tree, asked - classes, "maxclust") if asked else fcluster(tree, HEIGHT, "distance")
    # Groups are numbered in the order of their commonest verbs.
    _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
    homes[founders] = classes + np.argsort(np.argsort(firsts))[groups]
    return homes, asked or classes + len(firsts)


def _earlier_homes(problem: Problem, lemmas: list[str]) -> Array:
    """Where the main sense of each verb in the earlier model now lies, or -1."""
    earlier, places = problem.previous, lineup_of(problem).places
    assert earlier is not None
    homes = np.full(len(lemmas), -1)
    for number, verb in enumerate(look_up(lemmas, earlier.verb_numbers)):
        first, last = earlier.sense_offsets[[verb, verb + 1]]
        if verb >= 0 and last > first:
            homes[number] = places[earlier.sense_clusters[first + earlier.senses.bias[first:last].argmax()]]
    return homes


def main_senses(space: Vectors, likely: Affinity, homes: Array, verbs: Array, count: int) -> csr_array:
    """Verbs by clusters, with rows for `verbs` alone: their likely classes, and the groups nearest to them."""
    shape = len(homes), count
    chosen = np.isin(np.arange(len(homes)), verbs)
    priors = scaled(likely.classes, chosen)
    priors.resize(shape)
    founders = np.flatnonzero(homes >= 0)
    if len(founders):
        groups, members = np.unique(homes[founders], return_inverse=True)
        centres = space.mixed(table(1, members, founders, (len(groups), len(homes)))).unit()
        for some in chunks(verbs):
            chances = softmax(space[some].against(centres) / TEMPERATURE, axis=1)
            own = homes[some, None] == groups
            chances = np.where(own.any(axis=1, keepdims=True), LOYALTY * own + (1 - LOYALTY) * chances, chances)
            rows, columns = largest(chances, 3)
            priors += table(chances[rows, columns] * likely.novelty[some[rows]], some[rows], groups[columns], shape)
    priors.eliminate_zeros()
    return priors
