"""One category for each word, whether a taxonomy lists it once, several times or not at all."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from core.lexical.stand_ins import stand_ins
from core.lexical.taxonomy import Taxonomy

Path = tuple[str, ...]

_SHORTEST_HEAD = 4  # Letters. A shorter ending is seldom a word in its own right.
_LONGEST_HEAD = 24


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


def normal_form(word: str) -> str:
    return word.strip().lower().replace(" ", "_")


def commonest(paths: Iterable[Path]) -> Path:
    """Follow the most frequent branch at each level."""
    chosen: Path = ()
    paths = list(paths)
    while paths := [path for path in paths if len(path) > len(chosen) and path[: len(chosen)] == chosen]:
        chosen += (Counter(path[len(chosen)] for path in paths).most_common(1)[0][0],)
    return chosen


def _likeliest(senses: list[Path], relatives: Counter[str]) -> Path:
    """The first sense, unless the nouns that end in the same character clearly favour a later one."""
    floor = 1 + relatives.total() / 4
    return max(enumerate(senses, 1), key=lambda sense: (relatives[sense[1][0]] + floor) / sense[0] ** 0.5)[1]


@dataclass
class Categories:
    """`words` and `heads` hold places in `paths`. A head is the last character of a Chinese compound."""

    paths: list[Path]
    words: dict[str, int]
    heads: dict[str, int]

    @classmethod
    def of(cls, taxonomy: Taxonomy, language: str) -> Self:
        senses: Taxonomy = defaultdict(list)
        for noun in sorted(taxonomy, key=lambda noun: noun != noun.lower()):  # "turkey" before "Turkey"
            senses[normal_form(noun)] += filter(None, taxonomy[noun])
        senses = {noun: paths for noun, paths in senses.items() if noun and paths}

        families: dict[str, list[str]] = defaultdict(list)
        for noun in senses:
            if is_han(noun[-1]):
                families[noun[-1]].append(noun)
        words = {noun: paths[0] for noun, paths in senses.items()}
        for nouns in families.values():
            relatives = Counter(senses[noun][0][0] for noun in nouns if len(senses[noun]) == 1)
            words |= {noun: _likeliest(senses[noun], relatives) for noun in nouns if len(senses[noun]) > 1}
        heads = {head: commonest(words[noun] for noun in nouns) for head, nouns in families.items()}

        for group in stand_ins(language):
            # WordNet lists "he" as helium. A taxonomy that means the pronouns lists most of them.
            listed = 2 * sum(word in words for word in group.words) > len(group.words)
            path = commonest(words[noun] for noun in group.like if noun in words) or (group.name,)
            words |= {word: path for word in group.words if not (listed and word in words)}

        places = {path: place for place, path in enumerate(dict.fromkeys([*words.values(), *heads.values()]))}
        return cls(
            list(places),
            {word: places[path] for word, path in words.items()},
            {head: places[path] for head, path in heads.items()},
        )

    def cut(self, depth: int) -> "Categories":
        """Without the levels below `depth`."""
        places: dict[Path, int] = {}
        moved = [places.setdefault(path[:depth], len(places)) for path in self.paths]
        return Categories(
            list(places),
            {word: moved[place] for word, place in self.words.items()},
            {head: moved[place] for head, place in self.heads.items()},
        )

    def place(self, word: str) -> int | None:
        """Where the category of `word` is in `paths`. An unlisted compound takes that of its head."""
        words = self.words
        if (place := words.get(word)) is not None or not word:
            return place
        han = is_han(word[-1])
        for start in range(max(1, len(word) - _LONGEST_HEAD), len(word) - 1):
            whole = han or word[start - 1] in "-_" or (start > 2 and len(word) - start >= _SHORTEST_HEAD)
            if whole and (place := words.get(word[start:])) is not None:
                return place
        return self.heads.get(word[-1])

    def path(self, word: str) -> Path:
        place = self.place(word)
        return () if place is None else self.paths[place]
