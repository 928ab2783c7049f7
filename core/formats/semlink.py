"""SemLink 1.2.2c instance files, joined to the Penn Treebank files that they point into."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

from core.errors import InputError
from core.formats.report import Report, quoted
from core.formats.seed_rows import Labelled
from core.formats.sources import Budget
from core.formats.text import Text
from core.formats.treebank import Tree, trees
from core.parsing.parse import Parser

_INSTANCE = re.compile(r"(\S+)\s+(\d{1,6})\s+(\d{1,6})\s+\S+\s+(\S+?)(?:-[vnj])?\s+(\S+)(.*)")
_ARGUMENT = re.compile(r"(?<!\S)((?:\d{1,6}:\d{1,3}[*,;]?){1,50})-ARG[0-9A][^\s=]*(?:=([^\s;]*))?")
_RELATIVES = {"who", "whom", "which", "that", "where", "when"}
_DRIFT = 12  # How many tokens from its stated place a verb is looked for.


@dataclass
class _Instance:
    place: str
    sentence: int
    token: int
    lemma: str
    label: str
    arguments: str


class SemLink:
    """Collects both kinds of file, in any order, and then gives the labelled rows."""

    def __init__(self, report: Report, parser: Callable[[], Parser]) -> None:
        self._report, self._parser = report, parser
        self._memory = Budget.of_memory()
        self._lemmas: dict[str, set[str]] = {}
        self._instances: dict[str, list[_Instance]] = defaultdict(list)
        self._treebank: dict[str, tuple[str, str]] = {}  # By name without folder or suffix: the name, and the text.

    def add_instances(self, text: Text) -> None:
        for number, line in enumerate(text.lines(), 1):
            if not line.strip():
                continue
            if (match := _INSTANCE.fullmatch(line.strip())) is None:
                raise InputError(f"{text.line(number)}: a SemLink line begins FILE SENTENCE TOKEN gold VERB-v CLASS.")
            self._memory.spend(500 + len(line), text.name)
            path, sentence, token, lemma, label, rest = match.groups()
            instance = _Instance(text.line(number), int(sentence), int(token), lemma.lower(), label, rest)
            self._instances[_stem(path)].append(instance)

    def add_trees(self, text: Text) -> None:
        if (stem := _stem(text.name)) in self._treebank:
            raise InputError(f"{text.name} and {self._treebank[stem][0]} are the same treebank file. Remove one.")
        self._treebank[stem] = text.name, "".join(text.blocks())

    def rows(self) -> Labelled:
        if bool(self._instances) != bool(self._treebank):
            raise InputError(
                "SemLink instances point into Penn Treebank files. "
                "Upload one zip with both the instance file and your .mrg or .parse files."
            )
        for stem, instances in self._instances.items():
            waiting: dict[int, list[_Instance]] = defaultdict(list)
            for instance in instances:
                if instance.label.lower() in ("null", "nf", "nm", "-"):
                    self._report.skip("SemLink gives it no VerbNet class", instance.place)
                elif stem not in self._treebank:
                    self._report.skip("its treebank file is not in the upload", f"{instance.place}: {quoted(stem)}")
                else:
                    waiting[instance.sentence].append(instance)
            for number, tree in enumerate(trees(*self._treebank[stem]) if waiting else ()):
                for instance in waiting.pop(number, ()):
                    if row := self._row(instance, tree):
                        yield instance.place, row
            for instance in chain.from_iterable(waiting.values()):
                self._report.skip("its treebank file has fewer sentences", instance.place)

    def _row(self, instance: _Instance, tree: Tree) -> dict[str, Any] | None:
        near = range(max(0, instance.token - _DRIFT), min(len(tree.words), instance.token + _DRIFT + 1))
        found = sorted(
            (abs(leaf - instance.token), leaf)
            for leaf in near
            if (leaf == instance.token or tree.tags[leaf].startswith("VB"))
            and tree.spans[leaf]
            and self._is_form(tree.words[leaf], instance.lemma)
        )
        if not found or (len(found) > 1 and found[0][0] and found[1][0] <= found[0][0] + 2):
            reason = "the verb occurs twice near" if found else "the verb is not at or near"
            self._report.skip(f"{reason} its token number: check the treebank's release", instance.place)
            return None
        drift, leaf = found[0]
        if drift:
            self._report.note(
                "the token number had drifted: the verb was found, and its roles left out", instance.place
            )
        start, end = tree.spans[leaf] or (0, 0)
        row = {"text": tree.text, "start": start, "end": end, "lemma": instance.lemma, "label": instance.label}
        return row | {"roles": None if drift else self._roles(instance, tree, leaf)}

    def _roles(self, instance: _Instance, tree: Tree, verb: int) -> list[dict[str, Any]] | None:
        """All of the verb's roles or None, as a missing one would teach that its phrase has no role."""
        roles = []
        for pointers, role in _ARGUMENT.findall(instance.arguments):
            nodes = [tree.node(int(leaf), int(height)) for leaf, height in re.findall(r"(\d+):(\d+)", pointers)]
            if not role or any(node is None or verb in node for node in nodes):
                why = "an argument does not fit the tree" if role else "an argument has no VerbNet role"
                self._report.note(f"{why}: the class was kept, and the roles left out", instance.place)
                return None
            spans = [span for node in nodes if node and (span := tree.span(node))]
            if "*" in pointers:  # A chain of traces and relative pronouns: one link is the phrase itself.
                spans = sorted(spans, key=lambda span: tree.text[span[0] : span[1]].lower() in _RELATIVES)[:1]
            roles += [{"role": role, "start": start, "end": end} for start, end in spans]
        return roles

    def _is_form(self, word: str, lemma: str) -> bool:
        word, lemma = word.lower(), lemma.partition("_")[0] or lemma
        if word.startswith(lemma) and word[len(lemma) :] in ("", "s", "es", "d", "ed", "ing"):
            return True
        if word not in self._lemmas:  # The tree says that it is a verb, so the parser is shown it as one.
            texts = [f"{before} {word} it." for before in ("They", "They have", "She is", "Yesterday she")]
            self._lemmas[word] = {each.lower() for parse in self._parser().parse(texts) for each in parse.lemmas[-3:-2]}
        return lemma in self._lemmas[word] or word in (
            lemma[:-1] + "ing",
            *(lemma + lemma[-1] + end for end in ("ed", "ing")),
        )


def _stem(path: str) -> str:
    return PurePosixPath(path).name.lower().partition(".")[0]
