"""English verbs: which tokens are verbs, and their lemmas, even where the tagger is wrong."""

from functools import cache, lru_cache
from importlib.resources import files

from core.syntax import schemes as s
from core.syntax.tree import VERBAL, Tree

_ENDINGS = [("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]


@cache
def _table() -> dict[str, str]:
    """The lemma of each base form and each irregular form."""
    lines = files(__package__).joinpath("english_verbs.txt").read_text("utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {form: row[0] for row in rows for form in row[1:]} | {row[0]: row[0] for row in rows}


@lru_cache(2**16)
def _known_lemma(word: str) -> str | None:
    table = _table()
    if word in table:
        return table[word]
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and table.get(stem := word.removesuffix(ending) + replacement) == stem:
            return stem
    return None


def base_form(word: str) -> str:
    return _known_lemma(word) or word


def verb_lemma(tree: Tree, token: int) -> str:
    lemma = tree.parse.lemmas[token][:64].lower()
    if tree.parse.pos[token] in VERBAL and _table().get(lemma) == lemma:
        return lemma
    return _known_lemma(tree.word(token)[:64].lower()) or lemma


def verbs(tree: Tree) -> list[int]:
    parse, relations = tree.parse, tree.relations
    return [
        token
        for token, pos in enumerate(parse.pos)
        if pos in VERBAL and parse.tags[token] != "MD" and relations[token] != s.PUNCTUATION
    ]
