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
from core.induction.default.testimony import Testimony
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.lexical.wordnet import wordnet_of
from core.syntax.instances import look_up

MOST_FOUNDERS = 1500
LONE_FOUNDERS = 300  # A rarer verb founds no cluster alone, and joins the nearest.
LEAST_LIKENESS = 0.48  # Groups join while their verbs are this alike on average. That sets the number of clusters,
HEIGHT = 0.83  # as this height of Ward's linkage does in a language that has only parses.
DAMPING = 0.12  # By parses alone, common verbs look alike. So likeness is divided by this power of commonness.
CLAIM, SURE_CLAIM = 1.5, 3.0  # How many times likelier than a new class a class must be, for a group and for one verb.
LOOSE, CLAIMED = -1, -2
LOYALTY = 0.9  # A founder's probability for its own group, of that for all groups.
TEMPERATURE = 0.05


def _tree(likeness: Array, method: str) -> Array:
    return linkage(squareform(np.maximum(1 - likeness, 0), checks=False), method)


def _cut(problem: Problem, verbs: Array, families: Families, space: Vectors, count: int | None = None) -> Array:
    """Each verb's group, from 1."""
    if len(verbs) < 2:
        return np.ones(len(verbs), int)
    likeness = space[verbs].against(space[verbs])
    if wordnet_of(problem.language) and not count:
        return fcluster(_tree(likeness, "average"), 1 - LEAST_LIKENESS, "distance")
    # Where likeness is faint or groups must be few, average linkage would leave most verbs alone, or all together.
    damping = families.commonness[verbs] ** -DAMPING
    tree = _tree(likeness * damping * damping[:, None], "ward")
    return fcluster(tree, count, "maxclust") if count else fcluster(tree, HEIGHT, "distance")


def _claimed(verbs: Array, groups: Array, likely: Affinity, testimony: Testimony) -> Array:
    """Whether each of `verbs` is left to the classes. A group goes or stays as a whole, but for sure members."""
    labelled = testimony.labelled[verbs]
    if not testimony.labelled.any() or not len(verbs):
        return labelled
    chances = scaled(likely.classes[verbs], ~labelled) + testimony.usage[verbs]
    novelty = likely.novelty[verbs] * ~labelled
    members = table(1, groups, np.arange(len(verbs)), (groups.max() + 1, len(verbs)))
    together = (members @ chances).max(axis=1).toarray() > CLAIM * (members @ novelty)
    best = chances.max(axis=1).toarray()
    refused = testimony.denied[verbs].sum(axis=1) > 0
    return (together[groups] & ~refused) | (best > SURE_CLAIM * novelty)


def found_groups(
    problem: Problem, families: Families, space: Vectors, likely: Affinity, testimony: Testimony
) -> tuple[Array, int]:
    """Each founding verb's cluster, else `CLAIMED` or `LOOSE`; and the number of clusters, the classes included."""
    classes, asked = len(problem.classes), problem.config.clusters
    homes = np.full(len(families.lemmas), LOOSE)
    if asked is not None and asked <= classes:
        return homes, asked
    verbs = np.argsort(-families.frequency, kind="stable")[:MOST_FOUNDERS]
    verbs = verbs[families.frequency[verbs] >= min(1 + len(problem.corpus) // 2000, 5)]
    groups = _cut(problem, verbs, families, space)
    claimed = _claimed(verbs, groups, likely, testimony)
    homes[verbs[claimed]] = CLAIMED
    founding = ~claimed
    if not asked:
        founding[LONE_FOUNDERS:] &= np.bincount(groups)[groups[LONE_FOUNDERS:]] > 1
    founders, groups = verbs[founding], groups[founding]
    if problem.previous:
        earlier = _earlier_homes(problem, [families.lemmas[verb] for verb in founders])
        count = len(lineup_of(problem).clusters)
        if (earlier >= classes).any() or (asked is None and count == classes):
            homes[founders] = np.where(earlier >= classes, earlier, LOOSE)
            return homes, count
    if asked:
        groups = _cut(problem, founders, families, space, asked - classes)
    # Groups are numbered in the order of their commonest verbs.
    _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
    homes[founders] = classes + np.argsort(np.argsort(firsts))[groups]
    return homes, asked or max(classes + len(firsts), 1)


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
        best = likely.classes.max(axis=1).toarray() if likely.classes.shape[1] else 0
        # What `found_groups` has decided holds: a founder's group is its likeliest cluster, and a claimed verb's class.
        novelty = np.clip(likely.novelty, (homes >= 0) * 1.25 * best, np.where(homes == CLAIMED, 0.8 * best, 2))
        groups, members = np.unique(homes[founders], return_inverse=True)
        centres = space.mixed(table(1, members, founders, (len(groups), len(homes)))).unit()
        for some in chunks(verbs):
            chances = softmax(space[some].against(centres) / TEMPERATURE, axis=1)
            own = homes[some, None] == groups
            chances = np.where(own.any(axis=1, keepdims=True), LOYALTY * own + (1 - LOYALTY) * chances, chances)
            rows, columns = largest(chances, 3)
            priors += table(chances[rows, columns] * novelty[some[rows]], some[rows], groups[columns], shape)
    priors.eliminate_zeros()
    return priors
