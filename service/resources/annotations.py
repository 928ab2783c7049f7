"""Annotating a model: the queue, the decisions, and retraining on them."""

import re
from dataclasses import asdict
from itertools import islice
from typing import Any

from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from core import limits
from core.browsing.decisions import ACTIONS, Decision
from core.browsing.suggestions import KINDS, undecided, with_evidence
from service.api import (
    IDEMPOTENCY_KEY,
    Blueprint,
    PageQuery,
    Time,
    described,
    json_reply,
    page_of,
    receipt_for,
    short_text,
)
from service.browsing import schemas
from service.browsing.desk import desk_of, page
from service.browsing.log import Entry, Log
from service.resources.jobs import JobSchema
from service.submission import submit

blueprint = Blueprint("annotations", __name__, description="Decisions about a model, kept as a versioned seed set.")


def _text(description: str) -> fields.String:
    return short_text(description, allow_none=True)


def _number(description: str) -> fields.Integer:
    return fields.Integer(strict=True, allow_none=True, validate=Range(0, 2**31 - 1), metadata=described(description))


class DecisionSchema(Schema):
    """About a sentence if it has `text`, else a verb if it has `lemma`, else a `cluster`."""

    action = fields.String(required=True, validate=OneOf(ACTIONS))
    label = _text("The class. A name that the model does not have makes a new one.")
    text = fields.String(allow_none=True, validate=Length(1, limits.SENTENCE_CHARACTERS))
    start = _number("Of the verb in `text`.")
    end = _number("Exclusive.")
    lemma = _text("The verb.")
    cluster = _text("The cluster to name, merge or split; or the one that holds the sense of `lemma` that is meant.")
    previous = _text("The class that a relabelled verb leaves.")
    other = _text("The cluster to merge with.")
    verbs = fields.List(
        short_text(), allow_none=True, validate=Length(max=10_000), metadata=described("The verbs to split off.")
    )
    version = _number("Of the decision to undo.")
    author = _text("Who decided.")


class EntrySchema(DecisionSchema):
    version = fields.Integer(metadata=described("Of the seed set, once this was added."))
    model = fields.String(metadata=described("The model that was being annotated."))
    seeds = fields.Integer(metadata=described("How many seeds it stands for."))
    retracts = fields.List(fields.Integer(), metadata=described("The versions that it undoes or replaces."))
    created = Time()


LogSchema = page_of(EntrySchema).from_dict(
    {
        "seeds": fields.String(allow_none=True, metadata=described("The seed set, which the first decision makes.")),
        "version": fields.Integer(),
        "waiting": fields.Integer(metadata=described("Decisions made or undone since the model was trained.")),
        "labels": schemas.many(str, "The classes that decisions name and the model does not have."),
    },
    name="Decisions",
)


class ChoiceSchema(schemas.ClusterSummarySchema):
    probability = fields.Float()
    known = fields.Boolean(metadata=described("Whether seeds or the lexicon put the verb in this class."))


class QuestionSchema(schemas.ExampleSchema):
    label = schemas.class_field()
    verb = fields.Nested(schemas.VerbSummarySchema)
    choices = schemas.many(ChoiceSchema, "The likeliest classes.")


class QuestionsSchema(Schema):
    items = schemas.many(QuestionSchema)


class QuestionQuery(schemas.ShortPageQuery):
    offset = fields.Integer(load_default=0, validate=Range(0, 5000))


def _shown(entry: Entry) -> dict[str, Any]:
    change, decision = entry
    facts = {"version": change.version, "seeds": len(change.seeds), "retracts": change.retracts}
    return asdict(decision) | facts | {"created": change.created}


@blueprint.get("/models/<id:model_id>/queue/sentence")
@blueprint.arguments(QuestionQuery, location="query")
@blueprint.response(200, QuestionsSchema)
def list_questions(query: dict[str, Any], model_id: str) -> Response:
    """List the undecided sentences, the most useful to label first"""
    desk = desk_of(model_id)
    log = Log(desk)
    learnt = [decision for change, decision in log.entries() if change.version <= log.learnt]
    waiting = [decision for change, decision in log.entries() if change.version > log.learnt]
    chosen = islice(desk.queue.sentences(learnt, waiting), query["offset"], query["offset"] + query["limit"])
    return json_reply({"items": [desk.queue.question(*each) for each in chosen]})


def _add_queue(kind: str) -> None:
    @blueprint.get(f"/models/<id:model_id>/queue/{kind}", endpoint=f"queue_{kind}")
    @blueprint.doc(summary=f"List the undecided suggestions of a new {kind}, best first")
    @blueprint.arguments(schemas.ShortPageQuery, location="query")
    @blueprint.response(200, page_of(schemas.SuggestionSchema))
    def list_undecided(query: dict[str, Any], model_id: str) -> Response:
        desk = desk_of(model_id)
        decisions = [decision for _, decision in Log(desk).entries()]
        found = undecided((each for each in desk.suggestions if each.kind == kind), decisions, desk.browser)
        return page(query, found, lambda each: with_evidence(each, desk.examples))


for _kind in KINDS:
    _add_queue(_kind)


@blueprint.get("/models/<id:model_id>/decisions")
@blueprint.arguments(PageQuery, location="query")
@blueprint.response(200, LogSchema)
def list_decisions(query: dict[str, Any], model_id: str) -> Response:
    """List the decisions that stand, newest first

    A model shares them with the models retrained from it.
    """
    log = Log(desk_of(model_id))
    named = {decision.label for _, decision in log.entries() if decision.label and decision.action != "reject"}
    labels = sorted(named - log.desk.browser.class_numbers.keys())
    state = {"seeds": log.seed_set and log.seed_set.id, "version": log.version, "waiting": log.waiting()}
    return page(query, log.entries()[::-1], lambda entry: EntrySchema().dump(_shown(entry)), labels=labels, **state)


@blueprint.post("/models/<id:model_id>/decisions")
@blueprint.arguments(DecisionSchema)
@blueprint.response(201, EntrySchema)
def decide(body: dict[str, Any], model_id: str) -> Any:
    """Record a decision

    Each is a new version of the seed set, an undo too, so people who work at once lose nothing. Where two answer the
    same question the later answer stands, and undoing it brings back the earlier.
    """
    desk = desk_of(model_id)
    return _shown(Log(desk).append(Decision(**body, model=desk.id)))


@blueprint.post("/models/<id:model_id>/retrain")
@blueprint.doc(parameters=[IDEMPOTENCY_KEY])
@blueprint.response(202, JobSchema)
def retrain(model_id: str) -> Any:
    """Retrain on the decisions

    Submits the model's own training request again, with its decisions as the last seed set and itself as `warm_start`.
    """
    log = Log(desk_of(model_id))
    log.check_trainable()
    name = re.sub(r" v\d+$", "", log.model.name or "retrained")[:180]
    # The length and the number of runs were chosen for a start from nothing.
    config = {key: value for key, value in log.request["config"].items() if key not in ("sweeps", "chains")}
    body = {key: log.request[key] for key in ("type", "corpora", "lexicon", "taxonomy")}
    body |= {"seeds": log.seed_sets(), "warm_start": log.model.id, "config": config}
    job = submit(body | {"name": f"{name} v{max(log.version, 1)}"}, receipt_for())
    return job, {"Location": f"/jobs/{job.id}"}
