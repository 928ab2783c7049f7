"""The training configuration. Each key carries the field that validates and documents it."""

from dataclasses import dataclass, field
from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from core import limits


def _key(kind: Any, description: str, default: Any = None, **options: Any) -> Any:
    checker = kind(allow_none=True, metadata={"description": description}, **options)
    return field(default=default, metadata={"field": checker})


def _count(description: str, most: int, default: int | None = None, least: int = 1) -> Any:
    return _key(fields.Integer, description, default, strict=True, validate=Range(least, most))


def _amount(description: str) -> Any:
    return _key(fields.Float, description, validate=Range(1e-6, 1e6))


def _word(description: str, **options: Any) -> fields.String:
    return fields.String(validate=Length(1, 200), metadata={"description": description}, **options)


def _strings(description: str, **options: Any) -> fields.List:
    return fields.List(fields.String(validate=Length(1, 200)), metadata={"description": description}, **options)


class LexicalSetSchema(Schema):
    verb = _word("The verb's lemma.", required=True)
    slot = _word("`object`, `subject`, `compound` or any other slot.", required=True)
    name = _word("The category that the words get.", required=True)
    words = _strings("Lemmas.", required=True, validate=Length(min=1))


class RestrictionSchema(Schema):
    """What a dictionary says of one sense, in features such as `object`, `object:door` and `object@event`."""

    prefers = _strings("An instance with any of these belongs to the sense.", load_default=list)
    forbids = _strings("An instance with any of these does not.", load_default=list)


FEATURE_TYPES = ("subject", "object", "transitivity", "complement", "compound")


@dataclass(frozen=True)
class Config:
    """`None` leaves a value to the method."""

    method: str = _key(
        fields.String,
        "`default` is the best method; the others are the published ones.",
        "default",
        validate=OneOf(["default", "joint", "stepwise", "em"]),
    )
    random_seed: int = _count("The same seed and input give the same model.", 2**32 - 1, 0, least=0)
    features: list[str] | None = _key(
        fields.List,
        "The kinds of feature: `slot`, `token` (slot:token), `category` (slot@category) and `context`.",
        cls_or_instance=fields.String(validate=OneOf(["slot", "token", "category", "context"])),
        validate=Length(min=1),
    )
    min_count: int | None = _count("Features seen fewer times than this are dropped.", 10**6)
    clusters: int | None = _count("Seeded and free clusters together.", limits.CLUSTERS)
    sweeps: int | None = _count("Passes of the sampler over the corpus.", 10**6)
    chains: int = _count("Independent runs of the sampler, of which the likeliest is kept.", 64, 1)
    threads: int | None = _count("Threads for sampling (default: every core). The model is the same.", 256)
    seed_weight: float | None = _amount("How many times each seed is observed.")
    alpha: float | None = _amount("The Dirichlet prior on a verb's clusters.")
    beta: float | None = _amount("The Dirichlet prior on a cluster's features.")
    taxonomy_level: int | None = _count("How deep to cut the taxonomy; 1 is its top.", 64)
    senses: dict[str, int] | None = _key(
        fields.Dict,
        "For `em`: the verbs to cluster, each with its number of senses, or 0 to let the data choose.",
        keys=fields.String(validate=Length(min=1)),
        values=fields.Integer(strict=True, validate=Range(0, 100)),
    )
    rounds: int | None = _count("For `em`: the most rounds of each restart (default: 20).", 1000)
    tolerance: float | None = _amount("For `em`: stop when no probability changes by this much (default: 0.001).")
    restarts: int | None = _count("For `em`: random starts for each verb (default: 30).", 1000)
    parts: int | None = _count("For `em`: how many tasks share the verbs (default: 2). The model is the same.", 256)
    verb_features: dict[str, list[str]] | None = _key(
        fields.Dict,
        "For `em`: the types of feature to use for a verb. Where none are given, the data choose.",
        keys=fields.String(validate=Length(min=1)),
        values=fields.List(fields.String(validate=OneOf(FEATURE_TYPES)), validate=Length(min=1)),
    )
    restrictions: dict[str, list[dict[str, list[str]]]] | None = _key(
        fields.Dict,
        "For `em`: a verb's senses as a dictionary describes them. They constrain the random start.",
        keys=fields.String(validate=Length(min=1)),
        values=fields.List(fields.Nested(RestrictionSchema), validate=Length(1, 100)),
    )
    lexical_sets: list[dict[str, Any]] | None = _key(
        fields.List,
        "Words that share a category in one slot of one verb, whatever the taxonomy says.",
        cls_or_instance=fields.Nested(LexicalSetSchema),
    )

    @classmethod
    def of(cls, values: dict[str, Any]) -> "Config":
        """From values that `ConfigSchema` has passed."""
        return cls(**{key: value for key, value in values.items() if value is not None})


ConfigSchema = Schema.from_dict(
    {name: key.metadata["field"] for name, key in Config.__dataclass_fields__.items()}, name="Config"
)
