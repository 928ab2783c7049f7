"""Derive a built-in taxonomy from a WordNet table of `noun<TAB>lexicographer file/hypernym` lines.

python -m core.lexical.derive wordnet-nouns.tsv.gz core/lexical/tables/en.txt.xz
"""

import gzip
import lzma
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from core.lexical.categories import Categories
from core.lexical.taxonomy import Taxonomy

# WordNet's 25 noun files under nine headings, since a verb's senses are too few to tell 25 apart.
_HEADINGS = {
    "human": "person group",
    "living": "animal plant body",
    "physical": "artifact food substance object shape",
    "place": "location",
    "event": "act event process phenomenon",
    "idea": "cognition communication motive",
    "state": "state attribute feeling relation",
    "amount": "quantity possession",
    "time": "time",
}
_HEADING_OF = {file: heading for heading, files in _HEADINGS.items() for file in files.split()}

# WordNet keeps its most general nouns in a file of their own, `Tops`. These are the ones that name another file.
_GENERAL = {
    "person": "person individual mortal soul 人 个人 凡人 某人",
    "group": "group grouping",
    "animal": "animal beast creature fauna 动物 野兽 畜生",
    "plant": "flora 植物",
    "artifact": "artifact artefact",
    "food": "food nutrient 食品 食物",
    "substance": "substance 物质",
    "object": "object thing 东西 物体",
    "location": "location space 位置",
    "act": "act deed 动作 行为",
    "event": "event",
    "process": "process",
    "phenomenon": "phenomenon 现象",
    "cognition": "cognition knowledge 知识 认知",
    "communication": "communication",
    "motive": "motive motivation 动机",
    "attribute": "attribute",
    "feeling": "feeling",
    "relation": "relation",
    "quantity": "quantity measure",
    "possession": "possession",
}


def derive(lines: Iterable[str]) -> str:
    """A line for each category, `heading/file/hypernym`, with the single words whose likeliest sense is in it."""
    taxonomy: Taxonomy = defaultdict(list)
    for line in lines:
        noun, _, category = line.rstrip("\n").partition("\t")
        file, _, hypernym = category.partition("/")
        if file in _HEADING_OF and " " not in noun and not noun.isdigit():
            taxonomy[noun].append((_HEADING_OF[file], file, hypernym))
    chinese = not next(iter(taxonomy)).isascii()
    for file, nouns in _GENERAL.items():
        taxonomy |= {noun: [(_HEADING_OF[file], file)] for noun in nouns.split() if noun.isascii() != chinese}

    categories = Categories.of(taxonomy, language="")
    members = defaultdict(list)
    for noun in sorted(categories.words.keys() & taxonomy.keys()):
        members["/".join(categories.path(noun))].append(noun)
    return "".join(f"{category} {' '.join(nouns)}\n" for category, nouns in sorted(members.items()))


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    with (gzip.open if source.suffix == ".gz" else open)(source, "rt", encoding="utf-8") as table:
        target.write_bytes(lzma.compress(derive(table).encode()))
