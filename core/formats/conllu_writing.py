"""CoNLL-U, written."""

import re
from collections.abc import Mapping
from itertools import count, groupby

from core.parsing.parse import Parse

_BREAKS = re.compile(r"[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_JOINED = "SpaceAfter=No"


def format_conllu(parse: Parse, misc: Mapping[int, str], sentence_id: int | None = None) -> str:
    """`parse` as one sentence, with `misc` added to the MISC column of the words that it names."""
    text, starts, ends = _unbroken(parse.text), parse.starts, parse.ends
    lemmas = parse.lemmas if text is parse.text else list(map(_unbroken, parse.lemmas))
    forms = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    notes = [_JOINED if end == start else "_" for end, start in zip(ends, [*starts[1:], -1], strict=True)]
    ranges = _multiwords(starts, forms, lemmas, notes) if len(set(starts)) < len(starts) else {}
    for word, note in misc.items():
        notes[word] = note if notes[word] == "_" else f"{note}|{_JOINED}"
    columns = zip(count(1), forms, lemmas, parse.pos, parse.tags, parse.morphology, parse.heads, parse.labels, notes)
    lines = [
        f"{number}\t{form}\t{lemma or '_'}\t{pos or '_'}\t{tag or '_'}\t{features or '_'}\t"
        f"{0 if head + 1 == number else head + 1}\t{'root' if label == 'ROOT' else label or 'dep'}\t_\t{note}\n"
        for number, form, lemma, pos, tag, features, head, label, note in columns
    ]
    for word, line in ranges.items():
        lines[word] = line + lines[word]
    name = "" if sentence_id is None else f"# sent_id = {sentence_id}\n"
    scheme = "" if parse.scheme == "ud" else f"# scheme = {parse.scheme}\n"
    return f"{name}# text = {text[starts[0] : ends[-1]]}\n{scheme}{''.join(lines)}\n"


def _multiwords(starts: list[int], forms: list[str], lemmas: list[str], notes: list[str]) -> dict[int, str]:
    """The line of each token whose words share a span, by its first word. Their lemmas become their forms."""
    lines = {}
    for _, group in groupby(range(len(starts)), starts.__getitem__):
        first, *others = group
        if others:
            lines[first] = f"{first + 1}-{others[-1] + 1}\t{forms[first]}" + "\t_" * 7 + f"\t{notes[others[-1]]}\n"
            for word in (first, *others):
                forms[word], notes[word] = lemmas[word] or forms[word], "_"
    return lines


def _unbroken(text: str) -> str:
    return text if text.isprintable() else _BREAKS.sub(" ", text)


def escaped(value: str) -> str:
    """`value` as it may stand in MISC."""
    return _unbroken(value).replace("\\", "\\\\").replace("|", "\\p").replace(" ", "\\s")


def unescaped(value: str) -> str:
    return re.sub(r"\\([\\ps])", lambda match: {"\\": "\\", "p": "|", "s": " "}[match[1]], value)
