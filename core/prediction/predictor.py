"""Sentences to the `results` of POST /predict."""

import logging
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.errors import InputError, LimitError
from core.parsing.parse import Parse, Parser, Span
from core.prediction.arguments import LONGEST_TEXT, arguments_of
from core.prediction.model import Model
from core.prediction.roles.evidence import Case
from core.prediction.scripts import Scripts
from core.prediction.shortlist import shortlist
from core.syntax.features import instances_of
from core.syntax.frames import Frame, frames, tokens_at
from core.syntax.recovery import Recovery
from core.syntax.seeded import parses_of

REPLY_VALUES = 10_000_000  # Tags, vector entries and requested alternatives in one reply.
_CELLS = 4_000_000  # Verbs times clusters that are scored at once.

Json = dict[str, Any]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Query:
    text: str
    targets: Sequence[Span] | None = None  # None: every verb.
    parse: Parse | None = None  # Of `text`. Such a query needs no parser.


@dataclass(frozen=True)
class Options:
    alternatives: int | None = None  # None: enough to name five classes.
    tags: bool = False
    vector: bool = False


class _Names:
    """What replies need of a model, worked out once."""

    def __init__(self, model: Model) -> None:
        clusters, lexicon = model.scorer.clusters, model.lexicon
        self.ids = [cluster.id for cluster in clusters]
        self.labels = [cluster.label for cluster in clusters]
        self.labelled = np.array([label is not None for label in self.labels], bool)
        self.dimensions = np.array(list(map(int, self.ids)), np.int64)
        self.scripts = Scripts(model.info.language, model.scorer.lemmas)
        self.memberships: dict[str, dict[str, str]] | None = None  # Verb, top-level class, the subclass that lists it.
        if lexicon:
            self.memberships = {}
            for verb_class in lexicon.classes.values():
                for member in verb_class.members:
                    self.memberships.setdefault(member.lemma, {})[lexicon.top(verb_class.id)] = verb_class.id


_names: dict[int, _Names] = {}


def _names_of(model: Model) -> _Names:
    if id(model) not in _names:
        _names[id(model)] = _Names(model)
        weakref.finalize(model, _names.pop, id(model), None)
    return _names[id(model)]


def predict(model: Model, parser: Parser | None, queries: Sequence[Query], options: Options) -> list[Json]:
    """A result for each query. One that cannot be answered gets an `error`, and the others are not affected."""
    for number, query in enumerate(queries):
        for start, end in query.targets or ():
            if not 0 <= start < end <= len(query.text):
                raise InputError(
                    f"sentences[{number}]: the target {start}-{end} is not within the text's {len(query.text)} "
                    "characters. Offsets count Unicode code points from 0, and the end is exclusive."
                )
    try:
        return _predict(model, parser, queries, options)
    except InputError:
        raise
    except Exception:
        if len(queries) > 1:
            return [result for query in queries for result in predict(model, parser, [query], options)]
        log.exception("A sentence could not be analysed")
        return [{"text": query.text, "verbs": [], "error": "The text could not be analysed."} for query in queries]


def _predict(model: Model, parser: Parser | None, queries: Sequence[Query], options: Options) -> list[Json]:
    names = _names_of(model)
    results: list[Json] = []
    found: list[Frame] = []
    homes: list[tuple[Json, Recovery]] = []  # For each frame.
    for query, parse in zip(queries, parses_of([q.parse or q.text for q in queries], parser), strict=True):
        result: Json = {"text": query.text, "verbs": []}
        results.append(result)
        if options.tags:
            spans = zip(parse.starts, parse.ends, strict=True)
            result["tokens"] = [{"text": parse.text[start:end], "start": start, "end": end} for start, end in spans]
        try:
            own = _frames(query, parse, model.featuriser.listed, names.scripts)
        except InputError as error:
            result["error"] = str(error)
            continue
        if own:
            found += own
            homes += [(result, Recovery(own[0].tree, own))] * len(own)
    _check_size(found, names, options)

    verbs = list(_classified(model, names, found, options))
    cases = [
        Case(frame, verb["class"], recovery.candidates(frame))
        for frame, verb, (_, recovery) in zip(found, verbs, homes, strict=True)
    ]
    for case, roles, verb, (result, recovery) in zip(cases, model.roles.label(cases), verbs, homes, strict=True):
        _add_arguments(verb, case, roles, recovery, options)
        result["verbs"].append(verb)
    return results


def _frames(query: Query, parse: Parse, listed: Sequence[str], scripts: Scripts) -> list[Frame]:
    found = frames(parse, query.targets, listed)
    readable = [frame for frame in found if scripts.may_read(frame.lemma)]
    if not readable and (complaint := scripts.complaint(query.text)):
        raise InputError(complaint)
    return readable if query.targets is None else found


def _check_size(found: list[Frame], names: _Names, options: Options) -> None:
    each = min(options.alternatives or 0, len(names.ids)) * 10 + options.vector * len(names.ids)
    values = each * len(found) + (sum(len(frame.tree.heads) for frame in found) if options.tags else 0)
    if values > REPLY_VALUES:
        raise LimitError(
            f"The reply would hold {values:,} tags, vector entries and alternatives (which count ten each), and the "
            f"limit is {REPLY_VALUES:,}. Send fewer sentences at a time, with one sentence in each string."
        )


def _classified(model: Model, names: _Names, found: list[Frame], options: Options) -> Iterator[Json]:
    """Each verb's entry, without its arguments."""
    ids, labels, memberships = names.ids, names.labels, names.memberships
    wanted = 0 if options.alternatives is None else min(options.alternatives + 1, len(ids))
    step = _CELLS // len(ids)
    for first in range(0, len(found), step):
        batch = found[first : first + step]
        instances = instances_of(batch)
        distributions = model.distributions(instances)
        model.review.revise(distributions, model.scorer, instances, batch)
        counts, clusters, probabilities = shortlist(distributions, names.labelled, wanted)
        ranked = [
            {"class": labels[cluster], "cluster": ids[cluster], "probability": probability}
            for cluster, probability in zip(clusters.tolist(), probabilities.tolist(), strict=True)
        ]
        if options.vector:
            vectors = np.zeros((len(batch), names.dimensions.max() + 1), np.float32)
            vectors[:, names.dimensions] = distributions
        place = 0
        for row, (frame, count) in enumerate(zip(batch, counts.tolist(), strict=True)):
            lemma = frame.lemma
            best: Json = ranked[place] if count else {"class": None, "cluster": None, "probability": 0.0}
            listing = memberships.get(lemma) if memberships else None
            verb = {
                "text": frame.parse.text[frame.start : min(frame.end, frame.start + LONGEST_TEXT)],
                "start": frame.start,
                "end": frame.end,
                "lemma": lemma,
                **best,
                "sense": f"{lemma}#{best['cluster']}" if count else None,
                "subclass": listing.get(best["class"]) if listing else None,
                "in_lexicon": None if memberships is None else listing is not None,
                "alternatives": ranked[place + 1 : place + count],
            }
            if options.vector:
                verb["vector"] = vectors[row]
            place += count
            yield verb


def _add_arguments(verb: Json, case: Case, roles: list[str | None], recovery: Recovery, options: Options) -> None:
    frame = case.frame
    negation, modal = recovery.helpers(frame)
    tags = None
    if options.tags:
        tags = verb["tags"] = ["O"] * len(frame.tree.heads)
        for token, name in ((negation, "negation"), (modal, "modal"), (frame.clause.particle, "particle")):
            if token is not None:
                tags[token] = f"B-{name}"
        for place, token in enumerate(tokens_at(frame.parse, frame.start, frame.end)):
            tags[token] = "I-V" if place else "B-V"
    verb["passive"] = frame.clause.passive
    verb["negated"] = negation is not None
    verb["modal"] = None if modal is None else recovery.modal_name(modal)
    verb["arguments"] = arguments_of(case, roles, tags)
