"""Evaluation of a stored model, or of independent runs that each train one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import InputError
from core.evaluation.report import Answer, Figures, score_run, summarise
from core.evaluation.splits import paper_split
from core.induction.preparation import resolved
from core.induction.training import Request, train
from core.lexical.lexicon import Lexicon
from core.monitor import Monitor
from core.parsing.parse import Parser
from core.parsing.pipelines import load_parser
from core.prediction.model import Model
from core.prediction.predictor import Options, Query, predict
from core.seeds import Seed
from core.syntax.seeded import frames_of_seeds

__all__ = ["Plan", "evaluate_model", "evaluate_run", "score_model", "summarise"]

_BATCH = 500


@dataclass(frozen=True)
class Plan:
    runs: int = 5
    split: str = "given"  # Or "paper": each run splits the gold labels anew into seeds and test rows.
    verbs: int = 141  # The paper's split takes this many of the most frequent verbs.

    def check(self, seeds: bool, lexicon: bool, previous: bool) -> None:
        """The arguments say what the training request names."""
        if self.split == "paper" and (seeds or lexicon or previous):
            raise InputError(
                "The split `paper` draws its seeds from the gold labels, and other seeds, a lexicon or an earlier "
                "model could give the test verbs away. Leave them out, or use the split `given`."
            )


def _parser(rows: Sequence[Seed], language: str, pipeline: str | None, monitor: Monitor) -> Parser | None:
    return load_parser(language, pipeline, monitor) if any(row.parse is None for row in rows) else None


def _positive(rows: Sequence[Seed], lexicon: Lexicon | None) -> list[Seed]:
    """The rows that put a verb in a class, with the class named as training names it."""
    return resolved([row for row in rows if not row.negative and (row.text or row.lemma)], lexicon)


def _with_lemmas(rows: Sequence[Seed], language: str, pipeline: str | None, monitor: Monitor) -> list[Seed]:
    lemmas = []
    lacking = [row for row in rows if not row.lemma]
    for first in range(0, len(lacking), _BATCH):
        monitor.progress("labels", first / len(lacking))
        batch = lacking[first : first + _BATCH]
        lemmas += [frame.lemma for frame in frames_of_seeds(batch, _parser(batch, language, pipeline, monitor))]
    found = iter(lemmas)
    return [row if row.lemma else replace(row, lemma=next(found)) for row in rows]


def _test_rows(gold: Sequence[Seed], lexicon: Lexicon | None) -> list[Seed]:
    rows = [row for row in _positive(gold, lexicon) if row.text is not None]
    if not rows:
        raise InputError(
            "The gold labels hold no labelled sentence. Rows for a whole verb or a feature, and negative rows, "
            "cannot be scored."
        )
    return rows


def score_model(model: Model, gold: Sequence[Seed], seeds: Sequence[Seed], monitor: Monitor) -> Figures:
    """One run's figures, from the answers of /predict.

    `seeds` are those that the model learned from, if they are at hand. They serve the most frequent class.
    """
    rows = _test_rows(gold, model.lexicon)
    source = model.info.language, model.info.pipeline, monitor
    parser = _parser(rows, *source)
    scored, answers = [], []
    for first in range(0, len(rows), _BATCH):
        monitor.progress("scoring", first / len(rows))
        batch = rows[first : first + _BATCH]
        queries = [Query(row.text or "", [(row.start, row.end)], row.parse) for row in batch]
        for row, result in zip(batch, predict(model, parser, queries, Options(alternatives=0)), strict=True):
            if "error" in result:
                raise InputError(f"The gold row {result['text'][:80]!r} cannot be scored. {result['error']}")
            (verb,) = result["verbs"]
            scored.append(row if row.lemma else replace(row, lemma=verb["lemma"]))
            answers.append(Answer(verb["cluster"], verb["class"], verb["probability"], verb["arguments"]))
    classes = {each.label: model.info.known.get(each.label, []) for each in model.scorer.clusters if each.label}
    seeds = _with_lemmas(_positive(seeds, model.lexicon), *source)
    return score_run(scored, answers, seeds, classes) | {"skipped": len(gold) - len(rows)}


def evaluate_model(model: Model, gold: Sequence[Seed], seeds: Sequence[Seed], monitor: Monitor) -> Figures:
    """The report on a stored model."""
    return summarise([score_model(model, gold, seeds, monitor)])


def evaluate_run(request: Request, gold: Sequence[Seed], plan: Plan, run: int, monitor: Monitor) -> Figures:
    """Train and score once, with the random seed `config.random_seed + run`. `summarise` makes the report."""
    plan.check(any(request.seeds), request.lexicon is not None, request.previous is not None)
    rows = _test_rows(gold, request.lexicon)
    skipped = len(gold) - len(rows)
    request = replace(request, config=replace(request.config, random_seed=(request.config.random_seed + run) % 2**32))
    if plan.split == "paper":
        rows = _with_lemmas(rows, request.language, request.pipeline, monitor)
        seeds, rows = paper_split(rows, plan.verbs, request.config.random_seed)
        request = replace(request, seeds=[seeds])
    seeds = [seed for seed_set in request.seeds for seed in seed_set]
    return score_model(train(request, monitor), rows, seeds, monitor) | {"skipped": skipped}
