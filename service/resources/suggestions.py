"""What a model would add to a lexicon, and how it differs from another model."""

from functools import lru_cache
from typing import Any

from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from core.browsing.comparison import Comparison
from core.browsing.suggestions import KINDS, with_evidence
from core.induction.preparation import class_name
from service.api import Blueprint, PageQuery, described, page_of, short_text
from service.browsing.desk import desk_of, page
from service.browsing.schemas import SenseSummarySchema, ShortPageQuery, SuggestionSchema, many
from service.context import library

blueprint = Blueprint("suggestions", __name__, description="Suggestions for a lexicon, and comparisons of models.")


class SuggestionQuery(ShortPageQuery):
    kind = fields.String(
        validate=OneOf(KINDS),
        metadata=described("A class for a verb that has none, a further sense of one that has, or a new class."),
    )
    label = short_text("Only the members and senses suggested for this class.", data_key="class")
    lemma = short_text("Only those for this verb.")


class MoveSchema(Schema):
    lemma = fields.String()
    instances = fields.Integer()
    moved = fields.Integer(metadata=described("Net: instances that swapped places cancel out."))
    before = many(SenseSummarySchema)
    after = many(SenseSummarySchema)


class TotalsSchema(Schema):
    instances = fields.Integer()
    in_classes = fields.Integer(metadata=described("Instances in clusters that have a class."))
    classes = fields.Integer()
    discovered = fields.Integer()
    senses = fields.Integer()


class ComparisonSummarySchema(Schema):
    verbs = fields.Integer(metadata=described("That both models have seen."))
    instances = fields.Integer(metadata=described("Of those verbs."))
    moved = fields.Integer()
    classes_added = many(str)
    classes_removed = many(str)
    before = fields.Nested(TotalsSchema)
    after = fields.Nested(TotalsSchema)


ComparisonSchema = page_of(MoveSchema).from_dict({"summary": fields.Nested(ComparisonSummarySchema)}, name="Comparison")


@blueprint.get("/models/<id:model_id>/suggestions")
@blueprint.arguments(SuggestionQuery, location="query")
@blueprint.response(200, page_of(SuggestionSchema))
def list_suggestions(query: dict[str, Any], model_id: str) -> Response:
    """List new members, senses and classes, best first

    None is a pair of verb and class that the model's seeds or lexicon already give.
    """
    desk = desk_of(model_id)
    found = desk.suggestions
    if "label" in query:
        query["label"] = class_name(query["label"], desk.browser.model.lexicon)
    for key in query.keys() & {"kind", "label", "lemma"}:
        found = [each for each in found if getattr(each, key) == query[key]]
    return page(query, found, lambda each: with_evidence(each, desk.examples))


@lru_cache(2)
def _comparison(before: str, after: str) -> Comparison:
    return Comparison(desk_of(before).browser, desk_of(after).browser)


@blueprint.get("/models/<id:model_id>/comparison/<id:other_id>")
@blueprint.arguments(PageQuery, location="query")
@blueprint.response(200, ComparisonSchema)
def compare_models(query: dict[str, Any], model_id: str, other_id: str) -> Response:
    """List the verbs that moved since another model, those with most moved instances first

    Classes are matched by name, and discovered clusters by the verbs that they share.
    """
    comparison = _comparison(library.resolve(other_id), library.resolve(model_id))
    return page(query, comparison.movers, comparison.move, summary=comparison.summary())
