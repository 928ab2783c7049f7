"""The forms in which uploads are kept once they have been read: JSON, with a version."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, fields
from typing import Any, TypeVar

import orjson

from core.errors import InputError
from core.lexical.lexicon import Lexicon
from core.lexical.taxonomy import Taxonomy
from core.parsing.parse import Parse
from core.seeds import RoleSpan, Seed

VERSION = 1
_PARSE_FIELDS = [field.name for field in fields(Parse) if field.default is MISSING]  # The rest come only from a parser.
T = TypeVar("T")


def dump_seeds(seeds: Iterable[Seed]) -> bytes:
    return _dump("seeds", [vars(seed) | {"parse": seed.parse and _columns(seed.parse)} for seed in seeds])


def load_seeds(data: bytes) -> list[Seed]:
    return _load("seeds", data, lambda rows: list(map(_seed, rows)))


def dump_lexicon(lexicon: Lexicon) -> bytes:
    return _dump("lexicon", lexicon.to_json())


def load_lexicon(data: bytes) -> Lexicon:
    return _load("lexicon", data, Lexicon.from_json)


def dump_taxonomy(taxonomy: Taxonomy) -> bytes:
    return _dump("taxonomy", taxonomy)


def load_taxonomy(data: bytes) -> Taxonomy:
    return _load("taxonomy", data, lambda nouns: {noun: list(map(tuple, paths)) for noun, paths in nouns.items()})


def dump_items(items: Iterable[str | Parse]) -> bytes:
    """A batch of a corpus, awaiting extraction."""
    return _dump("items", [item if isinstance(item, str) else _columns(item) for item in items])


def load_items(data: bytes) -> list[str | Parse]:
    return _load("items", data, lambda items: [item if isinstance(item, str) else Parse(*item) for item in items])


def _columns(parse: Parse) -> list[Any]:
    return [getattr(parse, name) for name in _PARSE_FIELDS]


def _seed(row: dict[str, Any]) -> Seed:
    roles = None if row["roles"] is None else tuple(RoleSpan(**role) for role in row["roles"])
    row.update(roles=roles, parse=row["parse"] and Parse(*row["parse"]))
    return Seed(**row)


def _dump(kind: str, value: Any) -> bytes:
    return orjson.dumps({"version": VERSION, kind: value})


def _load(kind: str, data: bytes, build: Callable[[Any], T]) -> T:
    try:
        stored = orjson.loads(data)
        if stored["version"] > VERSION:
            raise InputError(f"The stored {kind} file was written by a newer verbsense. Upgrade this one.")
        return build(stored[kind])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"The stored {kind} file is damaged. Upload the original again.") from error
