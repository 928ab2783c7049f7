"""Browsing a model: its clusters, its verbs and their examples."""

from typing import Any

import numpy as np
from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from core.browsing.examples import ORDERS
from service.api import Blueprint, PageQuery, described, json_reply, page_of, short_text
from service.browsing import schemas
from service.browsing.desk import desk_of, page

blueprint = Blueprint("clusters", __name__, description="A model's clusters, verbs, senses and example sentences.")

_EXAMPLES = 5


class ClusterQuery(schemas.SearchQuery):
    kind = fields.String(load_default=None, validate=OneOf(["class", "discovered"]))


class ExampleQuery(schemas.ShortPageQuery):
    cluster = short_text()
    lemma = short_text()
    order = fields.String(load_default="typical", validate=OneOf(ORDERS))


class PointSchema(schemas.MentionSchema):
    instances = fields.Integer()
    x = fields.Float(metadata=described("From 0 to 1, as is `y`."))
    y = fields.Float()


class MapSchema(Schema):
    items = schemas.many(PointSchema, "Every cluster that has an instance, the largest first.")


@blueprint.get("/models/<id:model_id>/clusters")
@blueprint.arguments(ClusterQuery, location="query")
@blueprint.response(200, page_of(schemas.ClusterSummarySchema))
def list_clusters(query: dict[str, Any], model_id: str) -> Response:
    """List a model's clusters, largest first

    `q` finds them by class, by member or by id.
    """
    browser = desk_of(model_id).browser
    return page(query, browser.find_clusters(query["q"], query["kind"]), browser.summary)


@blueprint.get("/models/<id:model_id>/clusters/<id:cluster_id>")
@blueprint.response(200, schemas.ClusterSchema)
def read_cluster(model_id: str, cluster_id: str) -> Response:
    """Read a cluster: its frames, fillers, typical features and examples"""
    desk = desk_of(model_id)
    number = desk.cluster(cluster_id)
    examples = desk.examples.typical(desk.browser.overview.senses_in(number), _EXAMPLES)
    return json_reply(desk.browser.cluster(number) | {"examples": examples})


@blueprint.get("/models/<id:model_id>/clusters/<id:cluster_id>/verbs")
@blueprint.arguments(PageQuery, location="query")
@blueprint.response(200, page_of(schemas.SenseSummarySchema))
def list_cluster_verbs(query: dict[str, Any], model_id: str, cluster_id: str) -> Response:
    """List a cluster's verbs, commonest first"""
    desk = desk_of(model_id)
    return page(query, desk.browser.overview.senses_in(desk.cluster(cluster_id)), desk.browser.sense)


@blueprint.get("/models/<id:model_id>/map")
@blueprint.response(200, MapSchema)
def read_map(model_id: str) -> Response:
    """Place the clusters on a map

    Those with like arguments lie together.
    """
    return json_reply({"items": desk_of(model_id).browser.points})


@blueprint.get("/models/<id:model_id>/verbs")
@blueprint.arguments(schemas.SearchQuery, location="query")
@blueprint.response(200, page_of(schemas.VerbSummarySchema))
def list_verbs(query: dict[str, Any], model_id: str) -> Response:
    """List a model's verbs, commonest first"""
    browser = desk_of(model_id).browser
    return page(query, browser.find_verbs(query["q"]), browser.verb)


@blueprint.get("/models/<id:model_id>/verbs/<path:lemma>")
@blueprint.arguments(PageQuery, location="query")
@blueprint.response(200, schemas.VerbSchema)
def read_verb(query: dict[str, Any], model_id: str, lemma: str) -> Response:
    """List a verb's senses, commonest first

    A particle follows an underscore: `pick_up`.
    """
    desk = desk_of(model_id)
    browser = desk.browser
    return page(query, browser.overview.senses_of(desk.verb(lemma)), browser.sense_in_full, verb=browser.verb(lemma))


@blueprint.get("/models/<id:model_id>/examples")
@blueprint.arguments(ExampleQuery, location="query")
@blueprint.response(200, page_of(schemas.ExampleSchema))
def list_examples(query: dict[str, Any], model_id: str) -> Response:
    """List the example sentences of a cluster, a verb, or a verb in a cluster

    They come from a random sample of about 200 instances of each sense. The starter and imported models have none.
    """
    desk = desk_of(model_id)
    overview = desk.browser.overview
    senses = overview.senses_of(desk.verb(query["lemma"])) if "lemma" in query else np.arange(len(overview.counts))
    if "cluster" in query:
        senses = senses[overview.clusters[senses] == desk.cluster(query["cluster"])]
    return page(query, desk.examples.of(senses, query["order"]), desk.examples.show)
