"""The joint sampler beside tomotopy's and MALLET's LDA, on the same features and cores, with a document for each verb.

python -m benchmarks.sampler DATA SHARDS [--mallet PROGRAM]

speed:  the time of a sweep and of a whole job. The job starts from extracted shards, and for the peers from features.
mixing: likelihood against time, for the threaded chain, the exact serial chain, and tomotopy on its own model.
warm:   a warm start, and the step-wise method.
"""

import os
import re
import subprocess
import time
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tomotopy

from benchmarks import stored
from benchmarks.common import CORPORA, table, timed
from core.induction.config import Config
from core.induction.draws import stream
from core.induction.joint.chain import Chain
from core.induction.joint.sampling import DEFAULTS
from core.induction.joint.start import draw_from_prior
from core.induction.problem import Problem
from core.induction.supervision import Supervision
from core.induction.team import Team
from core.induction.training import Request, Training, train
from core.monitor import Monitor
from core.syntax.instances import Instances

Stepper = tuple[Callable[[int], None], Callable[[], float]]  # Do this sweep; give the log-likelihood.


def documents(corpus: Instances) -> list[list[str]]:
    verbs = np.repeat(corpus.verbs, np.diff(corpus.offsets))
    words = np.char.add("w", np.arange(len(corpus.vocabulary)).astype(str))[corpus.features[verbs.argsort(stable=True)]]
    return [each.tolist() for each in np.split(words, np.bincount(verbs).cumsum()) if len(each)]


def lda(texts: list[list[str]], clusters: int, threads: int) -> tomotopy.LDAModel:
    model = tomotopy.LDAModel(k=clusters, alpha=DEFAULTS.alpha, eta=DEFAULTS.beta, seed=0)
    model.optim_interval = 0
    for text in texts:
        model.add_doc(text)
    model.train(0, workers=threads)
    return model


def mallet(program: Path, texts: list[list[str]], clusters: int, sweeps: int, threads: int) -> tuple[float, float]:
    """Seconds for the sweeps, between MALLET's first and last lines about them, and for the job."""
    with TemporaryDirectory() as folder:
        Path(folder, "text").write_text("".join(f"{n} x {' '.join(text)}\n" for n, text in enumerate(texts)))
        reading = "import-file --input text --output data --keep-sequence --token-regex \\S+"
        training = (
            f"train-topics --input data --num-topics {clusters} --num-iterations {sweeps} --num-threads {threads} "
            f"--alpha {clusters * DEFAULTS.alpha} --beta {DEFAULTS.beta} --show-topics-interval 0 --random-seed 1"
        )
        start = time.perf_counter()
        subprocess.run([program, *reading.split()], cwd=folder, check=True)
        heap = os.environ | {"_JAVA_OPTIONS": "-Xmx12g"}  # Its own 1 GB is too little for a document as long as "be".
        command = [program, *training.split()]
        with subprocess.Popen(command, cwd=folder, env=heap, stderr=subprocess.PIPE, text=True) as process:
            log = [(time.perf_counter(), line) for line in process.stderr or ()]
        marks = [moment for moment, line in log if re.match("total tokens|Total time", line)]
        if len(marks) != 2:
            raise RuntimeError("MALLET failed:\n" + "".join(line for _, line in log))
        return marks[1] - marks[0], time.perf_counter() - start


class Stopwatch(Monitor):
    """Times the sweeps, with the likelihood that is recorded among them."""

    started = stopped = 0.0

    def progress(self, stage: str, fraction: float) -> None:
        if stage == "sampling":
            self.stopped = time.perf_counter()
            self.started = self.started if fraction else self.stopped


def speed(request: Request, problem: Problem, given: Namespace) -> Iterator[list[object]]:
    texts, sweeps, threads = documents(problem.corpus), given.sweeps, given.threads
    for clusters in given.clusters:
        watch, start = Stopwatch(), time.perf_counter()
        train(replace(request, config=replace(request.config, clusters=clusters, sweeps=sweeps)), watch)
        ours = watch.stopped - watch.started, time.perf_counter() - start
        start = time.perf_counter()
        model = lda(texts, clusters, threads)
        times = {"verbsense": ours}
        times["tomotopy"] = timed(lambda model=model: model.train(sweeps, threads)), time.perf_counter() - start
        if given.mallet:
            times["MALLET"] = mallet(given.mallet.resolve(), texts, clusters, sweeps, threads)
        for name, (sweeping, job) in times.items():
            yield [clusters, name, 1000 * sweeping / sweeps, sweeping / ours[0], job, job / ours[1]]


def mixing(problem: Problem, given: Namespace) -> Iterator[list[object]]:
    clusters, corpus = given.clusters[0], problem.corpus
    seeds, priors = Supervision.of(problem, clusters, 1), (DEFAULTS.alpha, DEFAULTS.beta)
    first = draw_from_prior(corpus.verbs, seeds.verbs, DEFAULTS.alpha, stream(0))
    model, words = lda(documents(corpus), clusters, given.threads), len(corpus.features)

    def stepper(chain: Chain) -> Stepper:
        return lambda sweep: list(chain.sweep(stream(sweep))), lambda: chain.log_likelihood() / words

    with Team(given.threads) as team:
        steppers = [stepper(Chain(corpus, seeds, priors, first, team, serial)) for serial in (False, True)]
        steppers.append((lambda _: model.train(1, given.threads), lambda: model.ll_per_word))
        seconds = np.zeros(len(steppers))
        for sweep in range(1, given.sweeps + 1):
            seconds += [timed(lambda step=step, sweep=sweep: step(sweep)) for step, _ in steppers]
            if sweep in (10, 20, 50, 100, 200, 500, given.sweeps):
                values = [f"{likelihood():.4f}" for _, likelihood in steppers]
                yield [sweep, *(cell for pair in zip(seconds.tolist(), values, strict=True) for cell in pair)]


def warm(request: Request, given: Namespace) -> Iterator[list[object]]:
    for method in ("joint", "stepwise"):
        job = replace(request, config=replace(request.config, method=method, clusters=given.clusters[0]))
        train(replace(job, shards=job.shards[:1], config=replace(job.config, sweeps=1)), Monitor())
        for start_from in ("nothing", "that model"):
            training, start = Training(job, Monitor()), time.perf_counter()
            job = replace(job, previous=training.finish([training.fit_part(0)]))
            yield [method, start_from, job.previous.info.config["sweeps"], time.perf_counter() - start]


def main() -> None:
    parser = stored.options(__doc__, runs=1)
    parser.add_argument("--only", nargs="+", choices=["speed", "mixing", "warm"], default=["speed", "mixing", "warm"])
    parser.add_argument("--clusters", nargs="+", type=int, default=[200, 1000], help="mixing and warm take the first")
    parser.add_argument("--sweeps", type=int, default=500)
    parser.add_argument("--threads", type=int, default=Team(None).size)
    parser.add_argument("--features", nargs="+", default=["slot", "token"])
    parser.add_argument("--mallet", type=Path, help="MALLET's program")
    given = parser.parse_args()
    warnings.filterwarnings("ignore", "The training result may differ")
    shards = stored.shards(given.data, given.shards, "en", CORPORA["en"])
    request = Request(Config(method="joint", threads=given.threads, features=given.features), "en", None, shards)
    train(
        replace(request, shards=shards[:5], config=replace(request.config, sweeps=1)), Monitor()
    )  # Loads the kernels.
    problem = Training(request, Monitor()).problem
    corpus = problem.corpus
    print(f"{len(corpus):,} instances, {len(corpus.features):,} features of {len(corpus.vocabulary):,} kinds, ", end="")
    print(f"{given.sweeps} sweeps, {given.threads} threads, tomotopy {tomotopy.__version__} on {tomotopy.isa}")
    for _ in range(given.runs):
        if "speed" in given.only:
            header = ["Clusters", "Sampler", "Sweep (ms)", "Times ours", "Job (s)", "Times ours"]
            table(header, speed(request, problem, given))
        if "mixing" in given.only:
            names = (f"{name} {unit}" for name in ("Threaded", "Serial", "tomotopy") for unit in ("(s)", "likelihood"))
            table(["Sweeps", *names], mixing(problem, given))
        if "warm" in given.only:
            table(["Method", "From", "Sweeps", "Seconds after loading"], warm(request, given))


if __name__ == "__main__":
    main()
