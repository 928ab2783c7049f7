"""From extracted features to those that a model sees: the chosen kinds, with categories added."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, compress, repeat, starmap
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np
from numba import njit

from core.arrays import Array, Arrays, pack_json, unpack_json
from core.errors import InputError
from core.induction.config import Config
from core.lexical.built_in import built_in_categories
from core.lexical.categories import Categories, normal_form
from core.lexical.taxonomy import Taxonomy
from core.syntax import schemes as s
from core.syntax.instances import Instances, Numbers, kind_of, look_up, numbered
from core.syntax.shard import Shard

_DEFAULT_LEVELS = {"default": [1, 2]}
_OTHER_SLOTS = (s.COMPOUND, s.FINITE_CLAUSE, s.NONFINITE_CLAUSE, s.ADVERBIAL_CLAUSE, s.ADVERB, s.EXPLETIVE)


@njit(cache=True, nogil=True)
def _expand(
    verbs: Array,
    offsets: Array,
    features: Array,
    kept: Array,
    groups: Array,
    starts: Array,
    outputs: Array,
    keys: Array,
) -> tuple[Array, Array]:
    """Replace feature `f` by its number among the `kept`, if it is one, and then by the categories of `groups[f]`.

    Those of group `g` are `outputs[starts[g]:starts[g + 1]]`. The sorted `keys`, each `verb << 32 | feature`, are
    exceptions, and have the last groups.
    """
    numbers = np.cumsum(kept.astype(np.int64)) - 1
    first_exception = len(starts) - 1 - len(keys)
    new_offsets = np.zeros(len(offsets), np.int64)
    new_features = np.empty(0, np.int32)
    for writing in (False, True):
        new_features = np.empty(new_offsets[-1], np.int32)
        size = 0
        for row in range(len(verbs)):
            for place in range(offsets[row], offsets[row + 1]):
                feature = features[place]
                group = groups[feature]
                if len(keys):
                    key = np.int64(verbs[row]) << 32 | feature
                    found = np.searchsorted(keys, key)
                    if found < len(keys) and keys[found] == key:
                        group = first_exception + found
                if kept[feature] and writing:
                    new_features[size] = numbers[feature]
                size += kept[feature]
                for output in range(starts[group], starts[group + 1]):
                    if writing:
                        new_features[size] = numbers[-1] + 1 + outputs[output]
                    size += 1
            new_offsets[row + 1] = size
    return new_offsets, new_features


def _lexical_sets(config: Config) -> dict[str, dict[str, str]]:
    sets: dict[str, dict[str, str]] = {}
    for given in config.lexical_sets or []:
        verb, slot = normal_form(given["verb"]), given["slot"]
        if kind_of(slot) != "slot" or not (s.is_nominal(slot) or slot in _OTHER_SLOTS):
            raise InputError(
                f"The lexical set {given['name']!r} is for {slot!r}, which is not a slot. "
                "Give one such as `subject`, `object`, `prep_to` or `compound`."
            )
        category = f"{slot}@{given['name']}"
        for word in given["words"]:
            earlier = sets.setdefault(verb, {}).setdefault(f"{slot}:{normal_form(word)}", category)
            if earlier != category:
                raise InputError(f"{word!r} is in two lexical sets of {verb!r}, {earlier} and {category}. Keep one.")
    return sets


class Featurised(NamedTuple):
    shard: Shard  # With the instances of listed verbs that the segmenter hid.
    instances: Instances


@dataclass
class Featuriser:
    """Part of a model, with its own copy of the taxonomy, so that prediction sees what training saw."""

    kinds: list[str]
    levels: list[int]  # A noun gets a category at each of these depths.
    categories: Categories
    lexical_sets: dict[str, dict[str, str]]  # verb -> slot:token -> slot@category
    listed: list[str]  # Verbs to find even inside a longer word.

    @classmethod
    def of(cls, kinds: Collection[str], config: Config, language: str, taxonomy: Taxonomy | None) -> Self:
        """`taxonomy=None` takes the built-in one. A taxonomy or a level turns categories on, unless kinds are set."""
        if config.features is None and (taxonomy is not None or config.taxonomy_level):
            kinds = {*kinds, "category"}
        levels = [config.taxonomy_level] if config.taxonomy_level else _DEFAULT_LEVELS.get(config.method, [1])
        categories = Categories([], {}, {})
        if "category" in kinds:
            whole = built_in_categories(language) if taxonomy is None else Categories.of(taxonomy, language)
            categories = whole.cut(max(levels))
        listed = list(dict.fromkeys(map(normal_form, config.senses or {})))
        return cls(sorted(kinds), levels, categories, _lexical_sets(config), listed)

    @cached_property
    def _categories_of(self) -> Callable[[str, int | None], list[str]]:
        """The features for a word of a slot, by its place in the taxonomy."""
        paths, levels = self.categories.paths, self.levels

        def features(slot: str, place: int | None) -> list[str]:
            if place is None or not s.is_nominal(slot):
                return []
            return list(dict.fromkeys(f"{slot}@{'/'.join(paths[place][:level])}" for level in levels))

        return lru_cache(2**14)(features)

    @cached_property
    def _place_of(self) -> Callable[[str], int | None]:
        return lru_cache(2**15)(self.categories.place)

    def read(self, shard: Shard) -> Featurised:
        shard = shard.with_listed(self.listed)
        return Featurised(shard, self.apply(shard.instances))

    def apply(self, instances: Instances) -> Instances:
        """The same rows in the same order. A category follows the token that it stands for."""
        slots, tokens, categories, context = (kind in self.kinds for kind in ("slot", "token", "category", "context"))
        vocabulary, plain = instances.vocabulary, ~instances.contextual
        pairs = Numbers[tuple[str, int | None]]()  # A slot and a place in the taxonomy.
        kept, groups = ~plain & context, np.full(len(vocabulary), pairs["", None])
        # No Python code runs for a feature, since a large corpus has millions.
        parts = list(map(str.partition, compress(vocabulary, plain.tolist()), repeat(":")))
        names, colons, words = (map(itemgetter(part), parts) for part in range(3))
        kept[plain] = np.where(np.fromiter(map(len, colons), bool), tokens, slots)
        if categories:
            found = zip(names, map(self._place_of, words), strict=True)
            groups[plain] = pairs.of(found)
        added = list(starmap(self._categories_of, pairs))

        keys = []
        if self.lexical_sets:
            places = numbered(vocabulary)
            for verb, lemma in enumerate(instances.lemmas):
                members = self.lexical_sets.get(lemma, {})
                for feature in sorted(members.keys() & places.keys(), key=places.__getitem__):
                    keys.append(verb << 32 | places[feature])
                    added.append([members[feature]])

        flat = list(chain.from_iterable(added))
        outputs = numbered(flat)
        tables = np.array([0, *accumulate(map(len, added))]), look_up(flat, outputs), np.array(keys, np.int64)
        offsets, features = _expand(instances.verbs, instances.offsets, instances.features, kept, groups, *tables)
        vocabulary = [*compress(vocabulary, kept.tolist()), *outputs]
        return Instances(instances.lemmas, vocabulary, instances.verbs, offsets, features)

    def to_arrays(self) -> Arrays:
        return {"settings": pack_json([self.kinds, self.levels, self.categories, self.lexical_sets, self.listed])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        kinds, levels, table, lexical_sets, listed = unpack_json(arrays["settings"])
        categories = Categories([tuple(path) for path in table["paths"]], table["words"], table["heads"])
        if not {*categories.words.values(), *categories.heads.values()} <= {*range(len(categories.paths))}:
            raise ValueError("its taxonomy names categories that it lacks")
        return cls(kinds, levels, categories, lexical_sets, listed)
