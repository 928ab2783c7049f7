"""English verbs: which tokens are verbs, and their lemmas, even where the tagger is wrong."""

from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files

from core.syntax import schemes as s
from core.syntax.tree import VERBAL, Tree

_ENDINGS = [("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]
_PREFIXES = frozenset({"re", "co", "de", "un", "pre", "e", "over", "under", "out", "mis", "cross"})
_OF_NOUNS = frozenset({"det", "poss", "amod", "nummod", "predet"})
_OF_VERBS = frozenset({s.OBJECT, s.AUXILIARY, s.PASSIVE_AUXILIARY})
_MISTAKEN = frozenset({"NOUN", "PROPN", "ADJ", "ADV"})
_DEGREES = frozenset({"very", "more", "most", "less", "too", "so", "quite", "pretty"})  # These go with adjectives.
_USUALLY = {"found": "find", "saw": "see", "fell": "fall", "felt": "feel", "bound": "bind", "singing": "sing"}
_LOOKALIKES = {  # The lemmatiser's answer, and what a form with a tag really belongs to.
    "ground": {("ground", "VBD"): "grind", ("ground", "VBN"): "grind"},
    "spat": {("spat", "VBD"): "spit", ("spat", "VBN"): "spit"},
    "singe": {("singing", "VBG"): "sing"},
    "swinge": {("swinging", "VBG"): "swing"},
}
_CONTRACTIONS = {"'s": "be", "s": "be", "'m": "be", "m": "be", "'re": "be", "'ve": "have", "ve": "have", "'d": "have"}
_LONGEST = 64  # No verb has more characters.


@cache
def _table() -> dict[str, str]:
    """The lemma of each base form and each irregular form."""
    lines = files(__package__).joinpath("english_verbs.txt").read_text("utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {form: row[0] for row in rows for form in row[1:]} | {row[0]: row[0] for row in rows}


@lru_cache(2**15)
def _known_lemma(word: str) -> str | None:
    table = _table()
    if word in table:
        return table[word]
    stems = [word.removesuffix(ending) + added for ending, added in _ENDINGS if word.endswith(ending)]
    if stems and stems[-1][-1:] * 2 == stems[-1][-2:]:  # "targetting"
        stems.append(stems[-1][:-1])
    if word.endswith(("in", "in'")):  # "walkin"
        return _known_lemma(word.rstrip("'") + "g")
    return next((stem for stem in stems if table.get(stem) == stem), None)


@cache
def _tails() -> Counter[str]:
    return Counter(verb[-length:] for verb in set(_table().values()) for length in range(1, min(len(verb), 6) + 1))


def _by_analogy(word: str, lemma: str) -> str:
    """spaCy's lemmatiser ends every verb that it does not know in e: "transfecte", "blogge". Follow like verbs."""
    stem = lemma.removesuffix("e")
    if stem == lemma or word not in (stem + "ed", stem + "ing", stem + "es"):
        return lemma
    options = [lemma, stem]
    if stem[-1:] * 2 == stem[-2:] and not stem.endswith(("e", "o")):
        options.append(stem[:-1])
    elif stem.endswith("i") and not word.endswith("ing"):
        options.append(stem[:-1] + "y")
    for start in range(max(len(stem) - 4, 0), len(stem) - 1):
        counts = [_tails()[option[start:]] for option in options]
        if any(counts):
            return options[counts.index(max(counts))]
    return lemma


def is_verb(lemma: str) -> bool:
    return _table().get(lemma) == lemma


def base_form(word: str) -> str:
    return _known_lemma(word) or word


def verb_lemma(tree: Tree, token: int) -> str:
    parse = tree.parse
    lemma = parse.lemmas[token][:_LONGEST].lower()
    if lemma in _LOOKALIKES and (meant := _LOOKALIKES[lemma].get((tree.word(token).lower(), parse.tags[token]))):
        return meant
    if lemma in ("lie", "lay") and tree.word(token).lower() == "lay":  # "Hens lay eggs", but "she lay down".
        return "lay" if parse.tags[token] == "VB" or tree.child(token, s.OBJECT) is not None else "lie"
    if parse.pos[token] in VERBAL and is_verb(lemma):
        return lemma
    word = tree.word(token)[:_LONGEST].lower().replace("’", "'")
    known = _USUALLY.get(word) or _CONTRACTIONS.get(word) or _known_lemma(word)
    return known or (_by_analogy(word, lemma) if parse.scheme == "english" else lemma)


def hyphenated(tree: Tree, token: int) -> tuple[int, int, str] | None:
    """The first token, the last and the lemma of a verb that the tokeniser split: "re-elected", "stir-fried"."""
    text, starts, ends = tree.parse.text, tree.parse.starts, tree.parse.ends
    for first in (token - 2, token - 1, token):
        last = first + 2
        if first >= 0 and last < len(starts) and text[ends[first] : starts[last]] == "-":
            prefix = tree.word(first)[:_LONGEST].lower()
            lemma = f"{prefix}-{verb_lemma(tree, last)}"
            if lemma in _table() or (prefix in _PREFIXES and _known_lemma(tree.word(last)[:_LONGEST].lower())):
                return first, last, lemma
    return None


def verbs(tree: Tree) -> list[int]:
    """The main verbs that the tagger found, and the words that read as verbs although it called them something else."""
    parse, relations = tree.parse, tree.relations
    pos, tags = parse.pos, parse.tags
    found = [
        token
        for token, part in enumerate(pos)
        if part in VERBAL and tags[token] != "MD" and (relations[token] not in s.HELPING or _cannot_help(tree, token))
    ]
    if parse.scheme != "english":
        return found
    missed = [token for token in parse.maybe_verbs if _reads_as_verb(tree, token)]
    for head, relation in zip(tree.heads, relations, strict=True):
        if relation in _OF_VERBS and pos[head] in _MISTAKEN and _known_lemma(tree.word(head)[:_LONGEST].lower()):
            missed.append(head)
    return sorted({*found, *missed}) if missed else found


def _cannot_help(tree: Tree, token: int) -> bool:
    """Whether a word that the parser called an auxiliary is none: "became known", "did lab work"."""
    parse, lemma = tree.parse, verb_lemma(tree, token)
    if parse.scheme != "english" or lemma not in _table():
        return False
    if lemma == "do":
        return (
            parse.pos[tree.heads[token]] in ("NOUN", "PRON", "ADJ", "ADV")
            and tree.heads[token] not in parse.maybe_verbs
        )
    return lemma not in ("be", "have", "get", "will", "can", "need", "dare")


def _reads_as_verb(tree: Tree, token: int) -> bool:
    labels, tags = tree.parse.labels, tree.parse.tags
    word = tree.word(token)[:_LONGEST].lower()
    if (
        _known_lemma(word) is None
        or tags[token] in ("UH", "IN", "RP")
        or tree.parse.text.startswith(":", tree.parse.ends[token])
    ):
        return False
    if any(labels[child] in _OF_NOUNS or tree.parse.lemmas[child] in _DEGREES for child in tree.children[token]):
        return False
    if word.endswith("ing") and labels[token] in ("compound", "amod", "acomp", "nsubj", "pobj"):
        return False  # "dining room", "charming", "for funding"
    if token and labels[token] in ("compound", "amod") and tags[token] in ("NN", "JJ") and _known_lemma(word) == word:
        return False  # "share price", "firm sales"
    return word.endswith("ed") or token == 0 or tags[token - 1] not in ("DT", "JJ", "PRP$", "POS", "CD")
