"""A loaded spaCy pipeline to the arrays from which the fast runtime runs it."""

import re
from itertools import product
from string import ascii_letters
from typing import Any

import numpy as np

from core.arrays import Array, Arrays, nest, pack_json
from core.parsing.fast.attributes import LOWER_CASE, SET
from core.parsing.fast.lexemes import COLUMNS
from core.parsing.fast.products import PIECES
from core.parsing.fast.segmenter import export_segmenter
from core.parsing.fast.transitions import FEATURES, MOVES

COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler"]
MOST_PATTERNS = 5


class UnsupportedError(Exception):
    """The pipeline has a part that only spaCy can run."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise UnsupportedError(what)


def export(nlp: Any) -> Arrays:
    require(nlp.pipe_names in (COMPONENTS, [*COMPONENTS, "lemmatizer"]), "its components")
    settings = nlp.config.interpolate()["components"]
    for name, architecture in (("tagger", "spacy.Tagger.v2"), ("parser", "spacy.TransitionBasedParser.v2")):
        model = settings[name]["model"]
        require(model["@architectures"] == architecture, f"its {name}")
        require(model["tok2vec"]["@architectures"] == "spacy.Tok2VecListener.v1", f"its {name}'s encoder")
    encoder = _encoder(nlp.get_pipe("tok2vec").model, settings["tok2vec"]["model"])
    labels, parser = _parser(nlp.get_pipe("parser"), settings["parser"]["model"])
    (output,) = _layers(nlp.get_pipe("tagger").model, "softmax")
    attributes, tables = _attributes(nlp, labels)
    segmenter = _segmenter(nlp.tokenizer, settings["tok2vec"]["model"]["embed"]["attrs"])
    description = {
        "language": nlp.lang,
        "labels": labels,
        "attributes": attributes,
        "lexemes": _lexemes(nlp),
        "tokenizer": None if segmenter else _tokenizer(nlp),
    }
    tagger = {"weights": output.get_param("W"), "bias": output.get_param("b")}
    return {
        "description": pack_json(description),
        **nest(encoder=encoder, tagger=tagger, parser=parser, attributes=tables, segmenter=segmenter),
    }


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _encoder(model: Any, settings: dict[str, Any]) -> Arrays:
    embed, encode = settings.get("embed", {}), settings.get("encode", {})
    require(embed.get("@architectures") == "spacy.MultiHashEmbed.v2", "its embeddings")
    require(not embed["include_static_vectors"] and set(embed["attrs"]) <= set(COLUMNS), "its word vectors")
    require(encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2", "its encoder")
    require((encode["window_size"], encode["maxout_pieces"], encode["width"] % 16) == (1, PIECES, 0), "its encoder")
    embeddings = _layers(model, "hashembed")
    tables = [layer.get_param("E") for layer in embeddings]
    ends = np.cumsum([len(table) for table in tables])
    layout = [
        (COLUMNS.index(attribute), layer.attrs["seed"], end - len(table), end)
        for attribute, layer, table, end in zip(embed["attrs"], embeddings, tables, ends, strict=True)
    ]
    mix, *layers = _layers(model, "maxout")
    norms = np.array([[layer.get_param("G"), layer.get_param("b")] for layer in _layers(model, "layernorm")])
    return {
        "tables": np.concatenate(tables),
        "layout": np.array(layout, np.int64),
        "mix_weights": mix.get_param("W"),
        "mix_bias": mix.get_param("b"),
        "mix_norm": norms[0],
        "weights": np.array([layer.get_param("W") for layer in layers]),
        "biases": np.array([layer.get_param("b") for layer in layers]),
        "norms": norms[1:],
    }


def _parser(parser: Any, settings: dict[str, Any]) -> tuple[list[str], Arrays]:
    shape = settings["extra_state_tokens"], settings["maxout_pieces"], settings["hidden_width"] % 16
    require(settings["use_upper"] and shape == (False, 2, 0) and parser.cfg["beam_width"] == 1, "its parser")
    require(not parser.cfg["learn_tokens"] and not parser.model.attrs["unseen_classes"], "its parser's moves")
    encoder, lower, upper = parser.model.layers
    (projection,) = _layers(encoder, "linear")
    moves = np.array([MOVES.index(name[0]) for name in parser.move_names])
    order = moves.argsort(kind="stable")
    names = [name[2:] or "ROOT" for name in parser.move_names]
    labels = list(dict.fromkeys(["ROOT", *names, *(part for name in names for part in name.split("||"))]))
    parts = [[labels.index(part) for part in label.split("||")] for label in labels]
    weights = lower.get_param("W")
    return labels, {
        "projection_weights": projection.get_param("W"),
        "projection_bias": projection.get_param("b"),
        # One maxout piece after the other, where spaCy interleaves them.
        "lower_weights": weights.transpose(0, 2, 1, 3).reshape(FEATURES, -1, weights.shape[-1]),
        "padding": lower.get_param("pad")[0].transpose(0, 2, 1).reshape(FEATURES, -1),
        "lower_bias": lower.get_param("b").T.ravel(),
        "upper_weights": upper.get_param("W")[order],
        "upper_bias": upper.get_param("b")[order],
        "actions": np.array([labels.index(name) for name in names])[order],
        "runs": moves[order].searchsorted(np.arange(len(MOVES) + 1)),
        "plain": np.array([part[0] for part in parts]),
        "sought": np.array([part[1] if len(part) > 1 else -1 for part in parts]),
    }


def _lexemes(nlp: Any) -> dict[str, Any]:
    from spacy.attrs import NORM, PREFIX, SHAPE, SUFFIX
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.strings import get_string_id
    from spacy.symbols import IDS

    require(not {NORM, PREFIX, SHAPE, SUFFIX} & set(nlp.Defaults.lex_attr_getters), "its language's word features")
    norms = {get_string_id(word): norm for word, norm in BASE_NORMS.items()}
    norms.update(nlp.vocab.lookups.get_table("lexeme_norm", {}).items())
    return {
        "symbols": {name: int(number) for name, number in IDS.items()},
        "norms": [(key, get_string_id(norm)) for key, norm in norms.items()],
    }


def _segmenter(tokenizer: Any, attributes: list[str]) -> Arrays:
    segmenter = getattr(tokenizer, "pkuseg_seg", None)
    if segmenter is None:
        return {}
    merger = segmenter.postprocesser
    require(not segmenter.preprocesser.trie.children and not merger.common_words, "its segmenter's dictionary")
    require(merger.do_process and "SPACY" not in attributes, "its segmenter")
    return export_segmenter(segmenter)


def _tokenizer(nlp: Any) -> dict[str, Any]:
    from spacy.attrs import NORM, ORTH, intify_attrs
    from spacy.tokenizer import Tokenizer

    tokenizer = nlp.tokenizer
    require(type(tokenizer) is Tokenizer and tokenizer.token_match is None, "its tokenizer")
    searches = {
        "prefix": tokenizer.prefix_search,
        "suffix": tokenizer.suffix_search,
        "infix": tokenizer.infix_finditer,
        "url": tokenizer.url_match,
    }
    patterns: dict[str, Any] = {name: getattr(search, "__self__", None) for name, search in searches.items()}
    require(all(isinstance(pattern, re.Pattern) for pattern in patterns.values()), "its tokenizer's patterns")
    words = [word for word in nlp.vocab.strings if word.isalpha() and word.isascii()][::20]
    words += map("".join, product(ascii_letters, repeat=2))
    require(not any(pattern.search(word) for pattern in patterns.values() for word in words), "its affixes")
    without_specials = Tokenizer(nlp.vocab, {}, *list(searches.values())[:3], url_match=tokenizer.url_match)
    rules = {chunk: list(map(intify_attrs, rule)) for chunk, rule in tokenizer.rules.items() if chunk.strip()}
    require(not any(" " in chunk for chunk in rules), "special cases with spaces")
    splits = [[token.text for token in without_specials(chunk)] for chunk in rules]
    return {
        **{name: pattern.pattern for name, pattern in patterns.items()},
        "specials": {chunk: [(token[ORTH], token.get(NORM)) for token in rule] for chunk, rule in rules.items()},
        "split_specials": [split for split in splits if len(split) > 1],
    }


def _passes(condition: Any, value: str | None) -> bool:
    if condition is None or isinstance(condition, str):
        return condition in (None, value)
    require(set(condition) <= {"IN", "NOT_IN"}, "an operator in its attribute rules")
    return value in condition.get("IN", [value]) and value not in condition.get("NOT_IN", [])


def _word_table(conditions: list[Any]) -> tuple[list[str], list[str], Array]:
    """The words and the patterns that the conditions name, and which conditions each class of word meets."""
    literals: dict[str, None] = {}
    searched: dict[int, str] = {}
    for test, condition in enumerate(conditions):
        if isinstance(condition, str):
            literals[condition] = None
        elif condition and isinstance(condition.get("REGEX"), str) and len(condition) == 1:
            searched[test] = condition["REGEX"]
        elif condition:
            literals |= dict.fromkeys([*condition.get("IN", []), *condition.get("NOT_IN", [])])
    patterns = list(dict.fromkeys(searched.values()))
    require(len(patterns) <= MOST_PATTERNS, "the patterns in its attribute rules")
    table = [
        [
            matches[patterns.index(searched[test])] if test in searched else _passes(condition, word)
            for test, condition in enumerate(conditions)
        ]
        for word in [None, *literals]
        for matches in product([False, True], repeat=len(patterns))
    ]
    return list(literals), patterns, np.array(table, bool)


def _attributes(nlp: Any, labels: list[str]) -> tuple[dict[str, Any], Arrays]:
    from spacy.morphology import Morphology

    tags = list(nlp.get_pipe("tagger").labels)
    tests: list[dict[str, Any]] = [{}]
    values: dict[str, dict[str, int]] = {name: {"": 0} for name in SET}
    rules = []
    for rule in nlp.get_pipe("attribute_ruler").patterns:
        for pattern in rule["patterns"]:
            if any(test.get("IS_SPACE") for test in pattern):
                continue  # White space is never a token here.
            require(len(pattern) <= 2 and set(rule["attrs"]) <= set(SET), "its attribute rules")
            require(set().union(*pattern) <= {"LOWER", "TAG", "DEP", "IS_SPACE"}, "its attribute rules")
            own = rule["index"] % len(pattern)
            neighbour = (1 - 2 * own, len(tests) + 1 - own) if len(pattern) == 2 else (0, 0)
            # A value set to nothing must still override an earlier rule, so it gets a number too.
            setting = [
                values[name].setdefault(rule["attrs"][name] or "_", len(values[name])) if name in rule["attrs"] else 0
                for name in SET
            ]
            rules.append((len(tests) + own, *neighbour, *setting))
            tests += pattern
    literals, patterns, by_word = _word_table([test.get("LOWER") for test in tests])
    by_tag = np.array([[_passes(test.get("TAG"), tag) for test in tests] for tag in tags])
    for_tags = [[rule for rule in rules if passed[rule[0]]] for passed in by_tag]
    pos = list(values["POS"])
    morphology = [nlp.vocab.morphology.normalize_features(features) for features in values["MORPH"]]
    morphology = ["" if features == Morphology.EMPTY_MORPH else features for features in morphology]
    lemmatiser, ways = _lemmatiser(nlp, pos, morphology)
    names = {"tags": tags, "POS": pos, "MORPH": morphology, "LEMMA": list(values["LEMMA"])}
    require(lemmatiser["lemmatised"] or len(values["LEMMA"]) == 1, "lemma rules without a lemmatiser")
    return {**names, "literals": literals, "patterns": patterns, **lemmatiser}, {
        "rules": np.array([rule for group in for_tags for rule in group], np.int64).reshape(-1, 3 + len(SET)),
        "runs": np.cumsum([0, *map(len, for_tags)]),
        "by_word": by_word,
        "by_tag": by_tag,
        "by_label": np.array([[_passes(test.get("DEP"), label) for test in tests] for label in labels]),
        "ways": ways,
    }


def _lemmatiser(nlp: Any, parts: list[str], morphology: list[str]) -> tuple[dict[str, Any], Array]:
    """Its tables by part of speech, and the way to the lemma for each part of speech and morphology."""
    from spacy.pipeline import Lemmatizer

    tables: dict[str, Any] = {"lemma_index": {}, "lemma_exc": {}, "lemma_rules": {}}
    ways = np.full((len(parts), len(morphology)), LOWER_CASE)
    if "lemmatizer" not in nlp.pipe_names:
        return {"lemmatised": False, **tables}, ways
    lemmatiser = nlp.get_pipe("lemmatizer")
    standard = type(lemmatiser).rule_lemmatize is Lemmatizer.rule_lemmatize
    require(standard and lemmatiser.mode == "rule" and not lemmatiser.overwrite, "its lemmatiser")
    doc = nlp.make_doc("word")
    for row, pos in enumerate(parts):
        for name, table in tables.items():
            if entries := lemmatiser.lookups.get_table(name, {}).get(pos.lower()):
                table[pos] = entries
        if pos == "PROPN" or any(pos in table for table in tables.values()):
            for column, features in enumerate(morphology):
                doc[0].pos_ = pos
                doc[0].set_morph(features)
                ways[row, column] = LOWER_CASE if lemmatiser.is_base_form(doc[0]) else row
    return {"lemmatised": True, **tables}, ways
