"""What a job may be asked to do, and the checks that need no worker."""

from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from core.errors import InputError
from core.induction.config import ConfigSchema
from core.store.jobs import Job
from core.store.receipts import Receipt
from core.store.resources import Resource, noun_of
from service.api import described, short_text
from service.context import broker, store
from service.observing import note_job
from workers.evaluate import plan_of

_MOST_INPUTS = 1000


def _ids(description: str, required: bool = False) -> fields.List:
    count = Length(1 if required else 0, _MOST_INPUTS)
    presence: dict[str, Any] = {"required": True} if required else {"allow_none": True}
    return fields.List(short_text(), validate=count, metadata=described(description), **presence)


def _optional(kind: Any, description: str, check: Any, **options: Any) -> Any:
    return kind(allow_none=True, validate=check, metadata=described(description), **options)


class _Training(Schema):
    seeds = _ids("Seed sets. A model learns classes from these and the lexicon, and from nothing else.")
    lexicon = short_text(allow_none=True)
    taxonomy = short_text(allow_none=True)
    warm_start = short_text("A model to start from. Its clusters keep their ids.", allow_none=True)
    config = fields.Nested(ConfigSchema, allow_none=True)


class TrainingRequestSchema(_Training):
    type = fields.String(required=True, validate=OneOf(["train"]))
    corpora = _ids("They may still be extracting: the job waits.", required=True)
    name = short_text("For the model.", allow_none=True)


class EvaluationRequestSchema(_Training):
    """Either `model`, to score a stored model, or `corpora` and the other keys of training, to train and score."""

    type = fields.String(required=True, validate=OneOf(["evaluate"]))
    gold = _ids("Seed sets that hold the right labels.", required=True)
    model = short_text(allow_none=True)
    corpora = _ids("To train on, once for each run.")
    runs = _optional(fields.Integer, "Each has its own random seed.", Range(1, 100), strict=True)
    split = _optional(fields.String, "`paper` draws the seeds from the gold labels.", OneOf(["given", "paper"]))
    verbs = _optional(
        fields.Integer, "How many of the most frequent the paper's split uses.", Range(2, 10**6), strict=True
    )


SCHEMAS = {"train": TrainingRequestSchema(), "evaluate": EvaluationRequestSchema()}


def _load(body: Any) -> dict[str, Any]:
    """With every key of its type, and `None` or nothing in those that were absent."""
    kind = body.get("type") if isinstance(body, dict) else None
    if not isinstance(kind, str) or kind not in SCHEMAS:
        raise InputError('Send a JSON object whose `type` is "train" or "evaluate". /docs describes both.')
    asked = dict.fromkeys(SCHEMAS[kind].fields) | SCHEMAS[kind].load(body)
    return asked | {"corpora": asked["corpora"] or [], "seeds": asked["seeds"] or [], "config": asked["config"] or {}}


def _check_evaluation(asked: dict[str, Any]) -> None:
    if not asked["model"]:
        if not asked["corpora"]:
            raise InputError("Name a `model` to score, or `corpora` to train on and score.")
        plan_of(asked).check(bool(asked["seeds"]), bool(asked["lexicon"]), bool(asked["warm_start"]))
    elif extra := [key for key, value in asked.items() if value and key not in ("type", "gold", "model")]:
        raise InputError(f"A stored `model` is scored as it is. Leave out `{extra[0]}`, or leave out `model`.")


def check_languages(resources: list[Resource]) -> None:
    first, *others = resources
    for other in others:
        if other.language != first.language:
            raise InputError(
                f"The {noun_of(other.kind)} {other.id} is in the language {other.language!r} and the "
                f"{noun_of(first.kind)} {first.id} in {first.language!r}. A request takes one language, set by "
                "?language= at upload."
            )


def _inputs(asked: dict[str, Any]) -> list[Resource]:
    """What the request names. Where that may change, the request is made to say what it means now."""
    get = store.resources.get
    models = {key: store.resources.model_called(asked[key]) for key in ("model", "warm_start") if asked.get(key)}
    corpora = [get("corpus", each) for each in asked["corpora"]]
    seed_sets = [get("seeds", each) for each in [*asked["seeds"], *asked.get("gold", [])]]
    tables = [get(kind, asked[kind]) for kind in ("lexicon", "taxonomy") if asked[kind]]
    sources = [*corpora, *models.values(), *seed_sets]
    check_languages(sources)
    pipelines = sorted({corpus.details["pipeline"] for corpus in corpora} - {None})
    if len(pipelines) > 1:
        raise InputError(f"The corpora were parsed by different pipelines ({', '.join(pipelines)}). Use only one.")
    asked |= {key: model.id for key, model in models.items()}
    asked["pipeline"] = pipelines[0] if pipelines else None
    asked["seed_versions"] = {each.id: each.details["version"] for each in seed_sets}
    return [*sources, *tables]


def submit(body: Any, receipt: Receipt | None = None) -> Job:
    """Check and queue a job, given the body of POST /jobs."""
    asked = _load(body)
    if not (job := receipt and store.jobs.submitted(receipt)):
        if asked["type"] == "evaluate":
            _check_evaluation(asked)
        inputs = _inputs(asked)
        job = store.jobs.submit(Job(asked["type"], asked), inputs, receipt)
        broker.wake({job.type: 1})
    note_job(job.id)
    return job
