"""Prediction."""

from typing import Any

from flask import Response
from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Range

from core import limits
from core.errors import InputError, LimitError
from core.formats.conllu import parse_conllu
from core.prediction.predictor import Options, Query
from service.api import Blueprint, Flag, described, json_body, json_reply, read_only, short_text
from service.batching import Batcher
from service.context import library
from service.observing import SENTENCES
from service.prediction_reply import PredictionSchema


class TargetSchema(Schema):
    start = fields.Integer(required=True, strict=True, validate=Range(0, limits.SENTENCE_CHARACTERS))
    end = fields.Integer(required=True, strict=True, validate=Range(0, limits.SENTENCE_CHARACTERS))


class SentenceSchema(Schema):
    text = fields.String(metadata=described("Give this or `conllu`."))
    conllu = fields.String(metadata=described("One parsed sentence. Offsets refer to the result's `text`."))
    targets = fields.List(
        fields.Nested(TargetSchema),
        allow_none=True,
        metadata=described("Exactly these spans, in order, not all verbs."),
    )


_SENTENCE = SentenceSchema()


class _Sentences(fields.Field):
    def _deserialize(self, value: Any, *_context: Any, **_options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError('Must be a list, such as ["We sold the car."].')
        _check_count(len(value), "sentences")
        _check_count(sum(map(_target_count, value)), "targets", limits.BATCH_TARGETS)
        return [each if isinstance(each, str) else self._object(number, each) for number, each in enumerate(value)]

    def _object(self, number: int, value: Any) -> dict[str, Any]:
        try:
            if not isinstance(value, dict) or ("text" in value) == ("conllu" in value):
                raise ValidationError("Must be a string, or an object with either `text` or `conllu`.")
            return _SENTENCE.load(value)
        except ValidationError as error:
            raise ValidationError({number: error.messages}) from None


def _flag(description: str) -> Flag:
    return Flag(allow_none=True, metadata=described(description))


class PredictionRequestSchema(Schema):
    sentences = _Sentences(
        metadata=described(
            "Give these or `conllu`. A string may hold several sentences.",
            type="array",
            maxItems=limits.BATCH_SENTENCES,
            items={"oneOf": [{"type": "string"}, {"$ref": "#/components/schemas/Sentence"}]},
        )
    )
    conllu = fields.String(
        metadata=described("A CoNLL-U document, which needs no parser. Each sentence gets a result.")
    )
    model = short_text("An id or a name. Without it, the default model answers.", allow_none=True)
    alternatives = fields.Integer(
        strict=True,
        allow_none=True,
        validate=Range(0, limits.CLUSTERS),
        metadata=described("How many next best clusters to give. The default is enough to name five classes."),
    )
    tags = _flag("Add `tokens` to each result, and BIO `tags` to each verb.")
    vector = _flag("Add each verb's whole distribution over clusters, as `vector`.")


blueprint = Blueprint(
    "predict",
    __name__,
    description="Senses, classes and roles of the verbs in new text.",
    components={"Sentence": SentenceSchema},
)
_BATCHER = Batcher()
_REQUEST = PredictionRequestSchema()
_BODY = {"application/json": {"schema": PredictionRequestSchema, "example": {"sentences": ["We sold the car."]}}}


def _target_count(sentence: Any) -> int:
    targets = sentence.get("targets") if isinstance(sentence, dict) else None
    return len(targets) if isinstance(targets, list) else 0


def _check_count(count: int, unit: str, limit: int = limits.BATCH_SENTENCES) -> None:
    if count > limit:
        raise LimitError(f"The request has {count:,} {unit}, and the limit is {limit:,}. Send smaller batches.")


def _query(number: int, sentence: str | dict[str, Any], language: str) -> Query:
    if isinstance(sentence, str):
        return Query(sentence)
    targets = sentence.get("targets")
    spans = None if targets is None else [(target["start"], target["end"]) for target in targets]
    if "text" in sentence:
        return Query(sentence["text"], spans)
    try:
        parses = parse_conllu(sentence["conllu"], language)
    except InputError as error:
        raise type(error)(f"sentences[{number}]: {error}") from None
    if len(parses) != 1:
        raise InputError(f"sentences[{number}] holds {len(parses)} sentences, not one. Send a document as `conllu`.")
    return Query(parses[0].text, spans, parses[0])


def _queries(body: dict[str, Any], language: str) -> list[Query]:
    if ("sentences" in body) == ("conllu" in body):
        raise InputError('Give either `sentences`, such as ["We sold the car."], or a `conllu` document.')
    if "conllu" in body:
        queries = [Query(parse.text, None, parse) for parse in parse_conllu(body["conllu"], language)]
        _check_count(len(queries), "sentences")
    else:
        queries = [_query(number, sentence, language) for number, sentence in enumerate(body["sentences"])]
    for number, query in enumerate(queries):
        if len(query.text) > limits.SENTENCE_CHARACTERS:
            raise LimitError(
                f"sentences[{number}] has {len(query.text):,} characters, and the limit is "
                f"{limits.SENTENCE_CHARACTERS:,}. Split it into paragraphs."
            )
    _check_count(sum(len(query.text) for query in queries), "characters", limits.BATCH_CHARACTERS)
    return queries


@blueprint.post("/predict")
@read_only
@blueprint.doc(requestBody={"required": True, "content": _BODY})
@blueprint.response(200, PredictionSchema)
def predict_verbs() -> Response:
    """Predict

    A text that cannot be answered gets an `error` in its result, and the others are not affected.
    """
    body = _REQUEST.load(json_body())
    model_id = library.resolve(body.get("model") or "default")
    model = library.loaded(model_id)
    queries = _queries(body, model.info.language)
    parser = library.parser(model) if any(query.parse is None for query in queries) else None
    options = Options(body.get("alternatives"), bool(body.get("tags")), bool(body.get("vector")))
    results = _BATCHER.predict(model, parser, queries, options)
    SENTENCES.inc(len(queries))
    return json_reply({"model": model_id, "results": results})
