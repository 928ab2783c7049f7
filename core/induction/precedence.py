"""Which seeds stand when they contradict each other: the later ones."""

from collections.abc import Sequence

from core.seeds import Seed


def standing(seeds: Sequence[Seed], lemmas: Sequence[str | None]) -> list[bool]:
    """Whether each seed stands. `seeds` run from earliest to latest, and `lemmas` holds the verb of each.

    A class for a sentence overrules what was said of that sentence before, but for other classes ruled out.
    Ruling a class out, for a sentence or a whole verb, overrules the earlier seeds that put it there.
    Putting a verb or one of its sentences in a class overrules having ruled the verb out of it.
    """
    labels: dict[object, str] = {}
    inside: set[tuple[object, str]] = set()
    outside: set[tuple[object, str]] = set()
    stands = []
    for seed, lemma in zip(reversed(seeds), reversed(lemmas), strict=True):
        subject = (seed.text, seed.start) if seed.text is not None else (seed.feature,) if seed.feature else lemma
        claims = {(subject, seed.label), (lemma or subject, seed.label)}
        if seed.negative:
            stands.append((subject, seed.label) not in inside)
            outside.add((subject, seed.label))
            continue
        relabelled = seed.text is not None and labels.get(subject, seed.label) != seed.label
        stands.append(not relabelled and outside.isdisjoint(claims))
        if stands[-1]:
            labels[subject] = seed.label
            inside |= claims
    return stands[::-1]
