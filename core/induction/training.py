"""A training run, from request to model."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib import import_module
from typing import cast

from threadpoolctl import threadpool_limits

from core.arrays import Arrays
from core.errors import InputError
from core.induction.config import Config
from core.induction.default.reviewing import reviewing
from core.induction.featuriser import Featuriser
from core.induction.preparation import Request, gather_seeds, load_corpus, prepare, settle
from core.induction.problem import Fit, Method, Problem
from core.monitor import Monitor
from core.parsing.pipelines import load_parser
from core.prediction.model import Model, ModelInfo
from core.prediction.review import Review
from core.prediction.roles import RoleLabeller
from core.syntax.features import instances_of
from core.syntax.seeded import frames_of_seeds

__all__ = ["Request", "Training", "part_count", "train"]


def _method(config: Config) -> Method:
    return cast(Method, import_module(f"core.induction.{config.method}"))


def part_count(config: Config) -> int:
    return _method(config).parts(config)


def _known_members(problem: Problem) -> dict[str, list[str]]:
    known: dict[str, set[str]] = {label: set() for label in problem.classes}
    for labels, verbs in (
        (problem.of_instances, problem.seeds.verbs[problem.of_instances.subjects]),
        (problem.of_verbs, problem.of_verbs.subjects),
    ):
        for verb, number in zip(verbs[~labels.negative], labels.classes[~labels.negative], strict=True):
            known[problem.classes[number]].add(problem.seeds.lemmas[verb])
    return {label: sorted(lemmas) for label, lemmas in known.items()}


class Training:
    """Prepares the data once. Each part, and the finish, may run in a `Training` of its own on another worker."""

    def __init__(self, request: Request, monitor: Monitor) -> None:
        previous = request.previous
        if previous and previous.info.language != request.language:
            raise InputError(
                f"The model to start from is for language {previous.info.language!r} and the corpora are in "
                f"{request.language!r}. Start from a model of the same language, or from none."
            )
        self.request, self.monitor = request, monitor
        self.method = _method(request.config)
        kinds = request.config.features or self.method.KINDS
        self.featuriser = Featuriser.of(kinds, request.config, request.language, request.taxonomy)
        monitor.progress("seeds", 0)
        seeds = gather_seeds(request)
        sentences = [seed for _, seed in seeds if seed.text is not None]
        parses = {parse.text: parse for parse in request.parses}
        unparsed = any(seed.parse is None and seed.text not in parses for seed in sentences)
        parser = load_parser(request.language, request.pipeline, monitor) if unparsed else None
        with ThreadPoolExecutor(1, "seeds") as pool:  # Parsing releases the GIL, and loading needs it.
            framing = pool.submit(frames_of_seeds, sentences, parser, parses)
            corpus, self.shards = load_corpus(request, self.featuriser, monitor)
        frames = framing.result()
        made = {seed.text: frame.parse for seed, frame in zip(sentences, frames, strict=True) if seed.parse is None}
        self.parses = list(made.values())  # For the request of a job that starts from this one's model.
        seeds, self.frames = settle(seeds, frames)
        self.sentences = [seed for _, seed in seeds if seed.text is not None]
        self.problem = prepare(request, corpus, seeds, self.featuriser.apply(instances_of(self.frames)))

    def fit_part(self, part: int) -> Arrays:
        return self.method.fit_part(self.problem, part, self.monitor)

    def finish(self, parts: Iterable[Arrays], meanwhile: Callable[[Model], object] = lambda _model: None) -> Model:
        """The second opinion is prepared while `parts` yields, and while `meanwhile` has the rest of the model."""
        request, previous = self.request, self.request.previous
        review, roles = (previous.review, previous.roles) if previous else (Review(), None)
        with reviewing(self.problem, self.frames, request.shards, review) as learned:
            fit = self.method.combine(self.problem, list(parts), self.monitor)
            with threadpool_limits(1):
                roles = RoleLabeller.train(self.frames, self.sentences, request.lexicon, self.monitor, roles)
                model = Model(self._info(fit), self.featuriser, fit.scorer, roles, request.lexicon)
                meanwhile(model)
            model.review = learned(self.monitor)
        return model

    def _info(self, fit: Fit) -> ModelInfo:
        request = self.request
        return ModelInfo(
            language=request.language,
            pipeline=request.pipeline,
            method=request.config.method,
            config={key: value for key, value in asdict(request.config).items() if value is not None} | fit.chosen,
            lexicon_version=request.lexicon.version if request.lexicon else None,
            instances=len(self.problem.corpus),
            likelihood=fit.likelihood,
            known=_known_members(self.problem),
        )


def train(request: Request, monitor: Monitor) -> Model:
    training = Training(request, monitor)
    return training.finish(map(training.fit_part, range(part_count(request.config))))
