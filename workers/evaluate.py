"""Evaluation: of a stored model, or of a way of training, with a part for each run."""

from collections.abc import Iterator
from typing import Any

from core.arrays import pack_json, unpack_json
from core.evaluation.runs import Plan, evaluate_model, evaluate_run, summarise
from core.seeds import Seed
from core.store.store import Store
from core.store.units import Outcome
from workers.train import training_request
from workers.work import Work


def plan_of(asked: dict[str, Any]) -> Plan:
    return Plan(**{key: asked[key] for key in ("runs", "split", "verbs") if asked.get(key) is not None})


def _rows(store: Store, asked: dict[str, Any], key: str) -> list[Seed]:
    return [seed for each in asked.get(key, []) for seed in store.seed_sets.read(each, asked["seed_versions"][each])]


def plan(work: Work) -> Iterator[float]:
    runs = 0 if work.job.request["model"] else plan_of(work.job.request).runs
    return iter([(run + 1) / runs for run in range(runs)])


def part(work: Work, number: int) -> None:
    asked = work.job.request
    scores = evaluate_run(training_request(work), _rows(work.store, asked, "gold"), plan_of(asked), number, work)
    work.store.save_arrays(work.path(f"run-{number}"), {"scores": pack_json(scores)})


def finish(work: Work) -> Outcome:
    store, asked = work.store, work.job.request
    if not asked["model"]:
        runs = [store.arrays(work.path(f"run-{number}"))["scores"] for number in range(work.job.parts)]
        return Outcome(summarise(list(map(unpack_json, runs))))
    work.stages = {"labels": (0, 0)}
    trained_on = store.resources.get("model", asked["model"]).details.get("request", {})
    gold, seeds = _rows(store, asked, "gold"), _rows(store, trained_on, "seeds")
    return Outcome(evaluate_model(store.model(asked["model"]), gold, seeds, work))
