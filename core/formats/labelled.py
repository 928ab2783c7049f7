"""The files of a seed upload, in any format, as labelled rows."""

from collections.abc import Callable, Iterable
from typing import Any

from core.errors import InputError, LimitError
from core.formats import conllu, xlsx
from core.formats.conllu_writing import unescaped
from core.formats.kinds import FORMATS, format_of, json_records
from core.formats.report import Report, quoted
from core.formats.seed_rows import COLUMNS, Labelled, is_header
from core.formats.semlink import SemLink
from core.formats.sources import Source
from core.formats.tables import column_names, delimited_rows, header_delimiter, records
from core.formats.text import Text
from core.parsing.parse import Parser

SUFFIXES = {*FORMATS, "", ".txt", ".xlsx", ".mrg", ".parse", ".okay", ".prop", ".semlink"}


def rows(files: Iterable[Source], language: str, report: Report, parser: Callable[[], Parser]) -> Labelled:
    semlink = SemLink(report, parser)
    for source in files:
        if source.suffix == ".xlsx":
            yield from xlsx.workbook_records(source, is_header, COLUMNS, report)
            report.add_file(source.name, "xlsx")
            continue
        text = Text(source, language, report)
        kind = "treebank" if source.suffix in (".mrg", ".parse") else format_of(text, is_header)
        if kind == "json":
            yield from _json(text, report)
        elif kind == "conllu":
            yield from _conllu(text, language, report)
        elif kind == "semlink":
            semlink.add_instances(text)
        elif kind == "treebank":
            semlink.add_trees(text)
        elif delimiter := header_delimiter(text, is_header):
            yield from records(delimited_rows(text, delimiter), is_header, COLUMNS, report)
        elif source.archived and kind == "text":
            report.skip("no labelled rows in a known format", source.name)
            continue
        elif first := text.head.lstrip().partition("\n")[0]:
            raise InputError(
                f"{text.name}: no header names a `label` column and a `text`, `lemma` or `feature` column; "
                f"line 1 is {quoted(first)}. Add a header, such as text,verb,label."
            )
        report.add_file(source.name, kind, text.encoding)
    yield from semlink.rows()


def _json(text: Text, report: Report) -> Labelled:
    seen = set(COLUMNS)
    for place, row in json_records(text):
        for key in [key for key in row if key not in seen and len(seen) < 100]:
            report.note("a key that is not used", f"{place}: {quoted(key)}")
            seen.add(key)
        yield place, row


def _conllu(text: Text, language: str, report: Report) -> Labelled:
    """`Class=give-13.1` in a word's MISC labels it, and `Role=agent:2` makes its phrase the agent of word 2."""
    for sentence in conllu.sentences(text.lines(), language, text.line):
        parse = sentence.parse
        notes = {
            word: _misc(misc) for word, misc in enumerate(sentence.misc) if "=" in misc and misc != "SpaceAfter=No"
        }
        verbs = [word for word, note in notes.items() if "label" in note]
        if not verbs:
            report.skip("no word of the sentence has Class= in MISC", text.line(sentence.line))
            continue
        roles = _roles(sentence, notes, verbs, text.line(sentence.line))
        for word in verbs:
            row: dict[str, Any] = {key: notes[word].get(key) for key in ("label", "negative", "weight", "feature")}
            if notes[word].get("scope", "").lower() in ("verb", "lemma"):
                row["lemma"] = parse.lemmas[word]
            elif not row["feature"]:
                row |= {"text": parse.text, "start": parse.starts[word], "end": parse.ends[word]}
                row |= {
                    "lemma": parse.lemmas[word],
                    "roles": roles.get(word),
                    "conllu": parse if sentence.parsed else None,
                }
            yield f"{text.line(sentence.line)}, word {word + 1}", row


def _misc(misc: str) -> dict[str, str]:
    keys, _, values = zip(*(entry.partition("=") for entry in misc.split("|")), strict=True)
    return dict(zip(column_names(keys), map(unescaped, values), strict=True))


def _roles(
    sentence: conllu.Sentence, notes: dict[int, dict[str, str]], verbs: list[int], place: str
) -> dict[int, list[dict[str, Any]]]:
    parse, roles = sentence.parse, dict[int, list[dict[str, Any]]]()
    named = {str(verb + 1): verb for verb in verbs} | ({"": verbs[0]} if len(verbs) == 1 else {})
    children: dict[int, list[int]] = {}
    for word, head in enumerate(parse.heads):
        if head != word:
            children.setdefault(head, []).append(word)
    if sum(note["role"].count(",") + 1 for note in notes.values() if "role" in note) * len(parse.heads) > 10**6:
        raise LimitError(f"{place}: too many roles in too long a sentence. Put an empty line after each sentence.")
    for word, note in notes.items():
        for entry in filter(None, note.get("role", "").split(",")):
            role, _, verb = entry.partition(":")
            if verb not in named:
                raise InputError(
                    f"{place}, word {word + 1}: write Role=NAME:ID, with the ID of a word that has Class=."
                )
            phrase = [word]
            for member in phrase:  # The verb's own clause is no part of the noun that it modifies.
                phrase += [child for child in children.get(member, ()) if child != named[verb]]
            span = {"start": parse.starts[min(phrase)], "end": parse.ends[max(phrase)]}
            roles.setdefault(named[verb], []).append({"role": role, **span})
    return roles
