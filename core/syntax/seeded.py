"""The frames of labelled verbs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from core.errors import InputError
from core.parsing.parse import Parse, Parser
from core.seeds import Seed
from core.syntax.frames import Frame, frames


def parses_of(items: Sequence[str | Parse], parser: Parser | None) -> list[Parse]:
    """Parse the items that are still text, in one batch."""
    texts = [item for item in items if isinstance(item, str)]
    if texts and parser is None:
        raise InputError("Plain text needs a parser, and there is none. Send CoNLL-U, or name a pipeline.")
    parsed = iter(parser.parse(texts) if texts and parser else ())
    return [next(parsed) if isinstance(item, str) else item for item in items]


def frames_of_seeds(
    seeds: Sequence[Seed], parser: Parser | None, parsed: Mapping[str, Parse] | None = None
) -> list[Frame]:
    """A frame for each seed, all of which must have a text. Its lemma is the one that prediction would see.

    Texts in `parsed` are not parsed again.
    """
    places: dict[str | int, list[int]] = defaultdict(list)
    for place, seed in enumerate(seeds):
        places[id(seed.parse) if seed.parse else seed.text or ""].append(place)
    texts = [(seeds[group[0]].parse, seeds[group[0]].text or "") for group in places.values()]
    items = [own or (parsed or {}).get(text, text) for own, text in texts]
    found: dict[int, Frame] = {}
    for parse, group in zip(parses_of(items, parser), places.values(), strict=True):
        targets = [(seeds[place].start, seeds[place].end) for place in group]
        found.update(zip(group, frames(parse, targets), strict=True))
    return [found[place] for place in range(len(seeds))]
