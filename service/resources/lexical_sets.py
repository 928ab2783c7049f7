"""Help in writing lexical sets. The sets themselves go in a training job's `config.lexical_sets`."""

from dataclasses import asdict
from itertools import chain
from typing import Any

from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import Length, Range

from core.errors import InputError
from core.lexical.bootstrapping import Candidate, Fillers
from core.lexical.categories import normal_form
from service.api import Blueprint, described, json_reply, read_only, short_text
from service.context import library, store

blueprint = Blueprint("lexical-sets", __name__, description="Find the words for a lexical set.")


class CandidatesRequestSchema(Schema):
    corpora = fields.List(short_text(), required=True, validate=Length(1, 1000))
    taxonomy = short_text("Without it, the language's built-in one.", load_default=None)
    verb = short_text("A lemma.", required=True)
    slot = short_text("`object`, `subject`, `compound` or any other slot.", required=True)
    limit = fields.Integer(strict=True, load_default=50, validate=Range(1, 1000))


class ExtensionsRequestSchema(CandidatesRequestSchema):
    words = fields.List(short_text(), required=True, validate=Length(1, 100), metadata=described("The set so far."))


class FillerExampleSchema(Schema):
    text = fields.String(metadata=described("The verb is `text[start:end]`."))
    start = fields.Integer()
    end = fields.Integer()


class FillerSchema(Schema):
    word = fields.String()
    count = fields.Integer(metadata=described("How often it fills this slot of this verb."))
    category = fields.String(allow_none=True)
    example = fields.Nested(FillerExampleSchema, allow_none=True)


class ExtensionSchema(FillerSchema):
    score = fields.Float(metadata=described("The mean of the similarities, lowered for a word that has no count."))
    taxonomy_similarity = fields.Float()
    corpus_similarity = fields.Float()


class _FillersSchema(Schema):
    verb = fields.String()
    slot = fields.String()
    instances_read = fields.Integer(metadata=described("Of all verbs. Very large corpora are read in part."))


class CandidatesSchema(_FillersSchema):
    total = fields.Integer(metadata=described("Distinct words in the slot."))
    items = fields.List(fields.Nested(FillerSchema))


class ExtensionsSchema(_FillersSchema):
    unknown_words = fields.List(fields.String(), metadata=described("In neither the corpora nor the taxonomy."))
    items = fields.List(fields.Nested(ExtensionSchema))


def _fillers(body: dict[str, Any]) -> Fillers:
    corpora = [store.resources.get("corpus", corpus) for corpus in dict.fromkeys(body["corpora"])]
    if len(languages := sorted({corpus.language for corpus in corpora})) > 1:
        raise InputError(f"The corpora are in different languages ({', '.join(languages)}). Name those of one.")
    shards = chain.from_iterable([library.corpus(corpus.id) for corpus in corpora])
    taxonomy = store.taxonomy(body["taxonomy"]) if body["taxonomy"] else None
    return Fillers(shards, body["verb"], body["slot"], languages[0], taxonomy)


def _reply(fillers: Fillers, found: list[Any], **more: Any) -> Response:
    def item(candidate: Candidate) -> dict[str, Any]:
        return asdict(candidate) | {"example": candidate.example and candidate.example._asdict()}

    head = {"verb": fillers.verb, "slot": fillers.slot, "instances_read": fillers.instances_read}
    return json_reply(head | more | {"items": list(map(item, found))})


@blueprint.post("/lexical-sets/candidates")
@read_only
@blueprint.arguments(CandidatesRequestSchema)
@blueprint.response(200, CandidatesSchema)
def list_candidates(body: dict[str, Any]) -> Response:
    """List the words in a verb's slot

    The most frequent come first. Choose a few that belong together, and ask for their extensions.
    """
    fillers = _fillers(body)
    words = fillers.ranked()
    return _reply(fillers, list(map(fillers.candidate, words[: body["limit"]])), total=len(words))


@blueprint.post("/lexical-sets/extensions")
@read_only
@blueprint.arguments(ExtensionsRequestSchema)
@blueprint.response(200, ExtensionsSchema)
def list_extensions(body: dict[str, Any]) -> Response:
    """Rank words that could join a lexical set

    By their nearness to `words` in the taxonomy, and by the verbs and slots that they share in the corpora.
    """
    fillers = _fillers(body)
    chosen = list(dict.fromkeys(map(normal_form, body["words"])))
    return _reply(fillers, fillers.extensions(chosen, body["limit"]), unknown_words=fillers.unknown(chosen))
