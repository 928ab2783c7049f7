"""The shapes of clusters, senses and examples."""

from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import Length, Range

from service.api import PageQuery, described, page_of


def many(item: Any, description: str | None = None) -> fields.List:
    inner = fields.String() if item is str else fields.Nested(item)
    return fields.List(inner, metadata=described(description) if description else {})


def class_field(description: str = "`null` for a discovered cluster.") -> fields.String:
    return fields.String(data_key="class", allow_none=True, metadata=described(description))


class SearchQuery(PageQuery):
    q = fields.String(load_default="", validate=Length(max=200), metadata=described("Part of a name, in any case."))


class ShortPageQuery(PageQuery):
    """For items that hold sentences."""

    limit = fields.Integer(load_default=20, validate=Range(1, 200))


class MentionSchema(Schema):
    cluster = fields.String(metadata=described("The cluster's id."))
    label = class_field()
    name = fields.String(metadata=described("The class, or else the cluster's leading verbs."))


class RivalSchema(MentionSchema):
    probability = fields.Float(metadata=described("Given that the instance is in some class."))


class ClusterSummarySchema(MentionSchema):
    instances = fields.Integer()
    members = fields.Integer(metadata=described("Verbs with a tenth of their instances here, or of the cluster's."))
    verbs = many(str, "The commonest.")


class FrameSchema(Schema):
    slots = many(str, "All that an instance fills.")
    count = fields.Integer()


class WordCountSchema(Schema):
    word = fields.String()
    count = fields.Integer()


class SlotSchema(Schema):
    slot = fields.String()
    count = fields.Integer(allow_none=True, metadata=described("How often it is filled, where that was kept."))
    fillers = many(WordCountSchema)
    categories = many(WordCountSchema)


class TypicalFeatureSchema(Schema):
    feature = fields.String()
    count = fields.Integer()
    lift = fields.Float(metadata=described("Its rate in the cluster over its rate in the corpus."))


class ExampleSchema(Schema):
    text = fields.String(metadata=described("The sentence."))
    start = fields.Integer(metadata=described("Of the verb."))
    end = fields.Integer()
    lemma = fields.String()
    cluster = fields.String()
    probability = fields.Float()


class ClusterSchema(ClusterSummarySchema):
    known = many(str, "The verbs that seeds or the lexicon put in the class.")
    frames = many(FrameSchema)
    slots = many(SlotSchema)
    features = many(TypicalFeatureSchema, "The most distinctive first.")
    neighbours = many(ClusterSummarySchema, "The clusters with the most similar arguments.")
    examples = many(ExampleSchema, "A few typical ones. The starter and imported models have none.")


class SenseSummarySchema(MentionSchema):
    lemma = fields.String()
    sense = fields.String(metadata=described("As /predict names it."))
    instances = fields.Integer()
    share = fields.Float(metadata=described("Of the verb's instances."))
    confidence = fields.Float(metadata=described("The mean probability of its instances."))
    known = fields.Boolean(metadata=described("Whether seeds or the lexicon put the verb in this class."))
    member = fields.Boolean(metadata=described("Whether it has a tenth of the verb's instances, or of the cluster's."))


class SenseSchema(SenseSummarySchema):
    frames = many(FrameSchema)
    slots = many(SlotSchema)
    alternatives = many(RivalSchema, "For a sense without a class, those that it could be in.")


class VerbSummarySchema(Schema):
    lemma = fields.String()
    instances = fields.Integer()
    senses = fields.Integer()
    known = many(str, "The classes that seeds or the lexicon put it in.")


VerbSchema = page_of(SenseSchema).from_dict({"verb": fields.Nested(VerbSummarySchema)}, name="Verb")


class EvidenceSchema(Schema):
    instances = fields.Integer()
    share = fields.Float(metadata=described("Of the verb's instances."))
    known = many(str, "The classes that the verb is known to be in.")
    verbs = many(str, "The other verbs of the class, or the verbs of a candidate class.")
    frames = many(FrameSchema)
    slots = many(SlotSchema)
    shared_features = many(str, "Commonest both with the verb and in the class, where the verb lies outside it.")
    alternatives = many(RivalSchema)


class SuggestionSchema(Schema):
    kind = fields.String()
    score = fields.Float(metadata=described("Ranks the suggestions of one kind."))
    lemma = fields.String(allow_none=True)
    label = class_field("`null` for a candidate class, and for a sense that fits no class.")
    probability = fields.Float(allow_none=True)
    cluster = fields.String(metadata=described("Where the instances now lie."))
    evidence = fields.Nested(EvidenceSchema)
    examples = many(ExampleSchema)
