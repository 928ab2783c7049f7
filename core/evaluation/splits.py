"""The split of Peterson, Brown and Palmer (2020): by class, then by verb."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from core.errors import InputError
from core.seeds import Seed


def _two_thirds(names: set[str], random: Random) -> set[str]:
    shuffled = sorted(names)
    random.shuffle(shuffled)
    return set(shuffled[: 2 * len(shuffled) // 3])


def paper_split(gold: Sequence[Seed], verbs: int, random_seed: int) -> tuple[list[Seed], list[Seed]]:
    """Seeds and test rows from the `verbs` most frequent verbs. Every row of `gold` has its lemma.

    The seeds are the rows of two thirds of the verbs that lie in two thirds of the classes. The test rows are all
    those of the other verbs, so that no test verb is seeded, and some test classes are not.
    """
    counts = Counter(sorted(row.lemma or "" for row in gold))
    frequent = {lemma for lemma, _ in counts.most_common(verbs)}
    rows = [row for row in gold if row.lemma in frequent]
    random = Random(random_seed)
    classes = _two_thirds({row.label for row in rows}, random)
    lemmas = _two_thirds(frequent, random)
    seeds = [row for row in rows if row.lemma in lemmas and row.label in classes]
    if not seeds:
        raise InputError(
            "The split by class and by verb leaves no seed: the gold labels have too few verbs or classes. "
            "Give more labels, or use the split `given`."
        )
    return seeds, [row for row in rows if row.lemma not in lemmas]
