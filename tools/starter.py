"""Rebuild the starter model by the service's own training job: `python -m tools.starter DATA`.

`docs/starter.md` says what DATA must hold, and why the seeds are weighted.
"""

import gzip
import io
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from benchmarks.common import running_service
from core.formats.reading import Report, read_lexicon
from core.prediction.model import Model
from core.prediction.starter import starter_path
from tests.harness import Service

SEMCOR, DISPUTED, UNCOVERED = 0.3, 0.02, 0.1
Row = dict[str, Any]


def rows_of(path: Path) -> list[Row]:
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


def coverage(service: Service, ewt: list[Row]) -> dict[str, float]:
    """For each verb, the share of its instances in the labelled sentences that have a label."""
    texts = list(dict.fromkeys(row["text"] for row in ewt))
    corpus = service.upload("corpora", [{"text": text} for text in texts])
    model = service.train(corpora=[corpus], config={"method": "joint", "sweeps": 1})
    lines = service.get(f"/models/{model}/assignments").content.splitlines()
    seen = Counter(json.loads(line)["lemma"].partition("_")[0] for line in lines)
    labelled = Counter(row["lemma"] for row in ewt)
    return {lemma: min(1, (labelled[lemma] + 2) / (count + 2)) for lemma, count in seen.items()}


def weighted(semcor: list[Row], propbank: list[Row], covered: dict[str, float]) -> list[Row]:
    """A class that PropBank never gives a verb counts for little, unless PropBank leaves much of the verb out."""
    classes = defaultdict(set)
    for row in propbank:
        classes[row["lemma"]].add(row["label"])

    def weight(lemma: str, label: str) -> float:
        if label in classes.get(lemma, {label}):
            return SEMCOR
        return DISPUTED + UNCOVERED * (1 - covered.get(lemma, 1)) ** 2

    return [row | {"weight": weight(row["lemma"], row["label"])} for row in semcor]


def main(data: Path) -> None:
    ewt, examples, semcor = (
        rows_of(data / f"{name}.jsonl.gz") for name in ("ewt-train", "propbank-examples", "semcor")
    )
    verbnet = data / "verbnet-3.3.zip"
    with verbnet.open("rb") as file:
        lexicon = read_lexicon(file, verbnet.name, Report())
    with running_service() as service:
        semcor = weighted(semcor, ewt + examples, coverage(service, ewt))
        own = Path(__file__).with_name("starter_seeds.tsv")
        model = service.train(
            corpora=[service.upload("corpora", data / f"{name}.txt.gz") for name in ("framenet", "speeches")],
            seeds=[service.upload("seeds", rows) for rows in (semcor, own, examples, ewt)],
            lexicon=service.upload("lexicons", verbnet),
            config={"clusters": len(set(map(lexicon.top, lexicon.classes)))},  # So that every verb gets a class.
        )
        trained = Model.read(io.BytesIO(service.get(f"/models/{model}/archive").content))
    with starter_path().open("wb") as file:
        trained.write(file, compress=True)
    print(f"{starter_path()}: {starter_path().stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "en")
