"""Time and memory of training as the corpus grows, on generated instances. Each size runs in a process of its own.

python -m benchmarks.sampler_scale [--instances 800000 8000000 50000000] [--method joint]
"""

import argparse
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.common import table
from benchmarks.synthetic import Generated
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor


class Stages(Monitor):
    """Seconds by stage, and the longest time without a report, which is how long a cancellation could wait."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self.stage, self.last, self.silence = "loading", time.perf_counter(), 0.0

    def progress(self, stage: str, fraction: float) -> None:
        now = time.perf_counter()
        self.seconds[self.stage] += now - self.last
        self.stage = "sweeping" if stage == "sampling" and 0 < fraction < 1 else stage
        self.silence, self.last = max(self.silence, now - self.last), now


def measure(config: Config, instances: int) -> list[object]:
    train(Request(config, "en", None, Generated(30_000)), Monitor())  # Loads the kernels.
    stages = Stages()
    model = train(Request(config, "en", None, Generated(instances)), stages)
    stages.progress("done", 1)
    sweep = stages.seconds["sweeping"] / model.info.likelihood[-1][0]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    times = [stages.seconds["loading"], sweep, stages.seconds.total(), stages.silence]
    return [instances, len(model.scorer.vocabulary), *times, peak]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--instances", nargs="+", type=int, default=[800_000, 8_000_000, 50_000_000])
    parser.add_argument("--method", default="joint")
    parser.add_argument("--sweeps", type=int, default=5)
    given = parser.parse_args()
    config = Config(method=given.method, sweeps=given.sweeps)
    header = ["Instances", "Vocabulary", "Generating and loading (s)", "Sweep (s)", "Job (s)", "Longest silence (s)"]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        table([*header, "Peak (GB)"], (pool.submit(measure, config, size).result() for size in given.instances))


if __name__ == "__main__":
    main()
