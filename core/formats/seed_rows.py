"""Labelled rows, from whichever format, as seeds; and seeds as rows again."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from core import limits
from core.errors import InputError, LimitError
from core.formats.cells import Cells
from core.formats.conllu import parse_conllu
from core.formats.conllu_writing import format_conllu
from core.formats.locating import Locator, cuts_word, occurrences
from core.formats.report import Report, quoted
from core.formats.sources import Budget
from core.formats.verbnet import lemma_name, role_name
from core.parsing.parse import Parse, Parser, Span
from core.seeds import RoleSpan, Seed

COLUMNS = frozenset(
    {"id", "text", "label", "start", "end", "verb", "word", "lemma", "occurrence", "roles"}
    | {"feature", "negative", "weight", "conllu"}
)
Labelled = Iterable[tuple[str, Mapping[str, Any]]]
"""Each row's place in the upload, and its values by column."""

_FAULTS_SHOWN = 10
_SEED_BYTES, _PART_BYTES = 600, 100  # Roughly: a seed, and each of its roles and parsed words.
_HEAVIEST = 1e6
_TWO_LABELS = "two labels for one verb in one sentence: training follows the later row, so delete the row that is wrong"
_BOTH_WAYS = "a label is both given and denied: training follows the later row, so delete the row that is wrong"


def is_header(names: Collection[str]) -> bool:
    return "label" in names and any(name in names for name in ("text", "lemma", "verb", "word", "feature"))


def seeds_of(rows: Labelled, language: str, report: Report, parser: Callable[[], Parser]) -> list[Seed]:
    """All the rows or none: the error lists the first few that are wrong."""
    locator, seeds, faults = Locator(parser, report), [], []
    labels: dict[object, list[tuple[Seed, str]]] = {}
    memory, marks = Budget.of_memory(), set[str]()
    for place, row in rows:
        try:
            _check_marks(row.get("weight"), marks)
            seed = _seed(Cells(row, place, report), language, locator)
        except LimitError as error:
            raise LimitError(f"{place}: {error}") from error
        except InputError as error:
            faults.append(f"{place}: {error}")
            if len(faults) == _FAULTS_SHOWN:
                faults.append("The rows after these were not checked.")
                break
            continue
        if seed is not None:
            parts = len(seed.roles or ()) + (len(seed.parse.starts) if seed.parse else 0)
            memory.spend(_SEED_BYTES + _PART_BYTES * parts + len(seed.text or seed.feature or ""), place)
            seeds.append(seed)
            subject = (seed.text, seed.start) if seed.text else (seed.lemma, seed.feature)
            _compare(seed, place, labels.setdefault(subject, []), report)
    if faults:
        raise InputError("\n".join(faults))
    report.read += len(seeds)
    return seeds


def _check_marks(weight: Any, marks: set[str]) -> None:
    """Beside 0,5, the weight 2.000 may be two or two thousand."""
    if isinstance(weight, str) and (mark := "," if "," in weight else "." if weight.strip()[-4:-3] == "." else None):
        marks.add(mark)
        if len(marks) > 1:
            marks.remove(mark)
            raise InputError(
                f"`weight` is {quoted(weight)}, and an earlier row has another decimal mark. Use only one."
            )


def _compare(seed: Seed, place: str, earlier: list[tuple[Seed, str]], report: Report) -> None:
    """A whole verb or a feature may be in several classes. One use of a verb is in one."""
    for other, other_place in earlier:
        if other.label == seed.label:
            same = other.negative == seed.negative
            report.note(
                "repeats an earlier row, and counts again" if same else _BOTH_WAYS, f"{other_place} and {place}"
            )
            return
        if seed.text and not seed.negative and not other.negative:
            report.note(_TWO_LABELS, f"{other_place} ({quoted(other.label)}) and {place} ({quoted(seed.label)})")
            return
    if len(earlier) < 50:
        earlier.append((seed, place))


def _seed(cells: Cells, language: str, locator: Locator) -> Seed | None:
    if "label" not in cells.row:
        raise InputError(f"the row has no `label`. Its keys are {quoted(', '.join(cells.row))}.")
    label = cells.name("label")
    if label is None:
        cells.report.skip("no label", cells.place)
        return None
    weight = cells.decimal("weight")
    if weight is not None and not 0 < weight <= _HEAVIEST:
        raise InputError(f"`weight` is {weight:g}. It must be above 0 and at most {_HEAVIEST:,.0f}.")
    seed = Seed(label, negative=cells.flag("negative"), weight=weight or 1.0)
    text, feature = cells.text("text", limits.SENTENCE_CHARACTERS), cells.text("feature", limits.SENTENCE_CHARACTERS)
    start, end = cells.whole("start"), cells.whole("end")
    word, verb, lemma = cells.name("word"), cells.name("verb"), cells.name("lemma")
    if text is None:
        name = lemma_name(lemma or verb or word or "")
        if start is not None or end is not None:
            raise InputError("the row has offsets and no `text`. Give the sentence, or leave the offsets out.")
        if word and "text" in cells.row:
            raise InputError("the sentence is empty. Fill it in, or give a `lemma` to label the whole verb.")
        if name and "text" in cells.row:
            cells.report.note("the sentence is empty, so the row labels the whole verb", cells.place)
        if bool(name) == bool(feature):
            raise InputError("a row without `text` needs either a `lemma` (the whole verb) or a `feature`.")
        return replace(seed, lemma=name or None, feature=feature and feature.strip())
    if feature:
        raise InputError("the row has both `text` and `feature`. Put them in rows of their own.")
    written = text
    if start is None and end is None:
        text, (start, end) = locator.locate(text, word, verb or lemma, cells.whole("occurrence"), cells.place)
    elif start is not None and end is None and word:
        end = start + len(word)
    start, end = _span(start, end, text, "the verb")
    if word and text[start:end].split()[0].lower() != word.replace("_", " ").lower().partition(" ")[0]:
        raise InputError(
            f"the offsets hold {quoted(text[start:end])}, and `word` is {quoted(word)}. "
            "Offsets count code points from 0, and the end is exclusive."
        )
    if cuts_word(text, start, end):
        cells.report.note(
            "the offsets cut a word: they count code points from 0, and the end is exclusive", cells.place
        )
    roles = _roles(cells, text, marked=text != written)
    return replace(seed, text=text, start=start, end=end, lemma=lemma, roles=roles, parse=_parse(cells, text, language))


def _span(start: int | None, end: int | None, text: str, what: str) -> Span:
    if start is None or end is None:
        raise InputError(f"{what} needs both `start` and `end`.")
    if not 0 <= start < end <= len(text):
        fault = "are outside the text" if start < end else "are empty or reversed"
        raise InputError(
            f"the offsets of {what}, {quoted(start)[1:-1]} to {quoted(end)[1:-1]}, {fault}, which has {len(text)} "
            "characters. Offsets count code points from 0, and the end is exclusive."
        )
    if text[start:end].isspace():
        raise InputError(f"the offsets of {what}, {start} to {end}, hold only white space.")
    return start, end


def _roles(cells: Cells, text: str, marked: bool) -> tuple[RoleSpan, ...] | None:
    roles = cells.row.get("roles")
    if isinstance(roles, str):  # A table's cell holds the list as JSON.
        try:
            roles = json.loads(roles) if roles.strip() else None
        except (ValueError, RecursionError):
            roles = False
    if roles is None:
        return None
    if not isinstance(roles, list) or not all(isinstance(role, dict) for role in roles):
        raise InputError('`roles` must be a JSON list such as [{"role": "agent", "start": 0, "end": 2}].')
    return tuple(_role(Cells(role, cells.place, cells.report), text, marked) for role in roles)


def _role(cells: Cells, text: str, marked: bool) -> RoleSpan:
    if not (role := role_name(cells.name("role") or "")):
        raise InputError("an entry of `roles` has no `role`.")
    start, end, what = cells.whole("start"), cells.whole("end"), f"the role {quoted(role)}"
    if start is None and end is None and (phrase := cells.text("text", limits.SENTENCE_CHARACTERS)):
        spans = occurrences(phrase.strip(), text)
        if len(spans) != 1:
            raise InputError(f"{quoted(phrase)}, {what}, occurs {len(spans)} times in the sentence. Give its offsets.")
        return RoleSpan(role, *spans[0])
    if marked:
        raise InputError(
            f"the offsets of {what} may or may not count the mark. Give its `text`, or the verb's offsets."
        )
    return RoleSpan(role, *_span(start, end, text, what))


def _parse(cells: Cells, text: str, language: str) -> Parse | None:
    if isinstance(parse := cells.row.get("conllu"), Parse):
        return parse
    if (conllu := cells.text("conllu", 4 * limits.LINE_CHARACTERS)) is None:
        return None
    parses = parse_conllu(conllu, language)
    if len(parses) != 1 or parses[0].text.split() != text.split() or len(parses[0].text) != len(text):
        raise InputError("`conllu` must hold one sentence, with the row's `text`.")
    return replace(parses[0], text=text)


def row_of(seed: Seed) -> dict[str, Any]:
    """The row that reads back as `seed`."""
    row: dict[str, Any] = {} if seed.text is None else {"text": seed.text, "start": seed.start, "end": seed.end}
    row |= {key: value for key in ("lemma", "feature", "label") if (value := getattr(seed, key)) is not None}
    if seed.roles is not None:
        row["roles"] = [dict(vars(role)) for role in seed.roles]
    if seed.negative:
        row["negative"] = True
    if seed.weight != 1:
        row["weight"] = seed.weight
    if seed.parse is not None:
        row["conllu"] = format_conllu(seed.parse, {})
    return row
