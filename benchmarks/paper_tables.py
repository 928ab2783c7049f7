"""Tables 1 and 2 of Peterson, Brown and Palmer (2020): its six systems, and ours, on the split by class and by verb.

As in the paper, every run has the same split, so the deviations are those of sampling alone.

python -m benchmarks.paper_tables DATA SHARDS
"""

import json
from collections.abc import Iterator
from dataclasses import replace

from benchmarks import stored
from benchmarks.common import CORPORA, table
from core.evaluation.runs import Plan, score_model, summarise
from core.evaluation.splits import paper_split
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor

SYSTEMS = {
    "Step-wise": Config(method="stepwise"),
    "Joint": Config(method="joint", features=["token"]),
    "Joint + slot": Config(method="joint", features=["slot", "token"]),
    "Default": Config(),
}


def main() -> None:
    parser = stored.options(__doc__, runs=10)
    parser.add_argument("--gold", default="ewt-train", help="the labelled file in en/ (default: ewt-train)")
    parser.add_argument("--corpora", nargs="+", default=CORPORA["en"], help="the text files in en/ (default: all)")
    parser.add_argument("--config", type=json.loads, default={}, help="keys to set for every system, as JSON")
    given = parser.parse_args()
    shards = stored.shards(given.data, given.shards, "en", [*given.corpora, given.gold])
    seeds, test = paper_split(stored.labels(given.data, "en", given.gold), Plan.verbs, random_seed=0)
    test = [replace(row, roles=None) for row in test]
    seeds = [replace(row, roles=None) for row in seeds]
    known = {row.label for row in seeds}
    print(f"{sum(map(len, shards)):,} instances, {len(seeds):,} seeds of {len(known)} classes, {len(test):,} test rows")

    def figures(report: dict, system: str) -> list[str]:
        overall = [report["overall"][system][name] for name in ("modified_purity", "inverse_purity", "f1", "link_f1")]
        parts = [report[section][system]["inverse_purity"] for section in ("seeded", "unseeded")]
        return list(map(stored.spread, overall + parts))

    def rows() -> Iterator[tuple[str, ...]]:
        for name, config in SYSTEMS.items():
            for suffix, sets in ("", []), (" + SS", [seeds]):
                configs = (replace(config, random_seed=run, **given.config) for run in range(given.runs))
                models = (train(Request(each, "en", None, shards, sets), Monitor()) for each in configs)
                # The seeds tell C1 from C2 even for a system that did not see them.
                report = summarise([score_model(model, test, seeds, Monitor()) for model in models])
                yield name + suffix, *figures(report, "model")
        yield "One cluster per verb", *figures(report, "one_cluster_per_verb")

    table(["System", "mPU", "iPU", "F1", "Link F1", "iPU on C1", "iPU on C2"], rows())


if __name__ == "__main__":
    main()
