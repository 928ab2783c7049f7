"""The English and Chinese taxonomies in the package. `core/lexical/tables/README.md` gives their sources."""

import lzma
from functools import cache
from importlib.resources import files

from core.lexical.categories import Categories
from core.lexical.taxonomy import Taxonomy


def built_in_taxonomy(language: str) -> Taxonomy:
    """Empty for a language that has none."""
    tables = {table.name: table for table in (files("core.lexical") / "tables").iterdir()}
    if (table := tables.get(f"{language}.txt.xz")) is None:
        return {}
    taxonomy: Taxonomy = {}
    for line in lzma.decompress(table.read_bytes()).decode().splitlines():
        category, *nouns = line.split()
        taxonomy |= dict.fromkeys(nouns, [tuple(category.split("/"))])  # noqa: RUF024
    return taxonomy


@cache
def built_in_categories(language: str) -> Categories:
    return Categories.of(built_in_taxonomy(language), language)
