"""The reply of POST /predict. These schemas only document it: the predictor's output is sent as it is."""

from marshmallow import Schema, fields

from service.api import described


def _text(description: str) -> fields.String:
    return fields.String(required=True, allow_none=True, metadata=described(description))


class TextSpanSchema(Schema):
    text = fields.String(required=True)
    start = fields.Integer(required=True)
    end = fields.Integer(required=True)


class ArgumentSchema(TextSpanSchema):
    slot = fields.String(required=True, metadata=described("Such as `subject`, `object` or `prep_to`."))
    role = _text("The thematic role; `null` for an adjunct.")
    adjunct = _text("The kind of adjunct, such as `time`, `place` or `manner`.")
    via = _text("The construction through which it was found; `null` for a direct dependent.")
    head = fields.Nested(TextSpanSchema, required=True)


class AlternativeSchema(Schema):
    label = fields.String(
        data_key="class", required=True, allow_none=True, metadata=described("`null` for a discovered cluster.")
    )
    cluster = _text("`null` only where the model has no cluster that this verb may take.")
    probability = fields.Float(required=True)


class PredictedVerbSchema(TextSpanSchema, AlternativeSchema):
    lemma = fields.String(required=True)
    sense = _text("The lemma, `#` and the cluster.")
    subclass = _text("The class or subclass under which the lexicon lists the verb.")
    in_lexicon = fields.Boolean(
        required=True, allow_none=True, metadata=described("`null` if the model has no lexicon.")
    )
    alternatives = fields.List(fields.Nested(AlternativeSchema), required=True)
    passive = fields.Boolean(required=True)
    negated = fields.Boolean(required=True)
    modal = _text("The modal verb that governs it.")
    arguments = fields.List(fields.Nested(ArgumentSchema), required=True)
    tags = fields.List(fields.String(), metadata=described("On request: a BIO tag for each of `tokens`."))
    vector = fields.List(fields.Float(), metadata=described("On request: entry `i` is the probability of cluster `i`."))


class PredictedTextSchema(Schema):
    text = fields.String(required=True)
    verbs = fields.List(fields.Nested(PredictedVerbSchema), required=True)
    tokens = fields.List(fields.Nested(TextSpanSchema), metadata=described("With `tags`."))
    error = fields.String(metadata=described("Why this text could not be answered."))


class PredictionSchema(Schema):
    model = fields.String(required=True)
    results = fields.List(fields.Nested(PredictedTextSchema), required=True)
