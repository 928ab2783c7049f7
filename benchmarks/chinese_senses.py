"""The ablations of Chen and Palmer (2004) on the SemEval-2007 verbs: taxonomies and lexical sets.

EM sees the news and the text of semeval-train, and no label but the number of senses.

python -m benchmarks.chinese_senses DATA SHARDS
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from benchmarks import stored
from benchmarks.common import CORPORA, table
from core.evaluation.runs import score_model, summarise
from core.formats.reading import Report, read_taxonomy
from core.induction.config import Config
from core.induction.training import Request, train
from core.lexical.bootstrapping import Fillers
from core.lexical.taxonomy import Taxonomy
from core.monitor import Monitor
from core.syntax.shard import Shard

# Model-written, with semeval-train in view. Each set stands for one sense of its verb.
FIRST_WORDS = {
    ("出", "object", "trouble"): "问题 事故 故障 差错 毛病",
    ("出", "object", "payment"): "钱 力 资金 价 主意",
    ("出", "object", "result"): "效益 成绩 成果 人才 精品",
    ("出", "object", "publication"): "书 报 刊物 专辑 杂志",
    ("出", "compound", "brought_out"): "提出 写出 画出 拿出 表现出 作出",
    ("吃", "object", "setback"): "亏 苦 惊 苦头 官司",
    ("吃", "object", "food"): "饭 鱼 肉 菜 饺子",
    ("发", "object", "speech"): "言 话 感慨 脾气 牢骚",
    ("发", "object", "delivery"): "工资 文件 通知 奖金 贺信",
    ("发", "object", "item"): "照 文章 消息 稿 照片",
}
EXTENSIONS = 10


class Listed(Shard):
    """Finds the hidden verbs once, for all runs."""

    def with_listed(self, verbs: Any) -> Shard:
        return self


def lexical_sets(shards: list[Shard], taxonomy: Taxonomy, extensions: int) -> list[dict[str, Any]]:
    """The best extensions are taken unseen, where the paper picks among them."""
    taken = {(verb, slot, word) for (verb, slot, _), words in FIRST_WORDS.items() for word in words.split()}
    sets = []
    for (verb, slot, name), first in FIRST_WORDS.items():
        found = Fillers(shards, verb, slot, "zh", taxonomy).extensions(first.split(), extensions) if extensions else []
        more = [each.word for each in found if (verb, slot, each.word) not in taken]
        taken |= {(verb, slot, word) for word in more}
        sets.append({"verb": verb, "slot": slot, "name": name, "words": first.split() + more})
    return sets


def main() -> None:
    given = stored.options(__doc__, runs=10).parse_args()
    gold = [stored.labels(given.data, "zh", name) for name in ("semeval-train", "semeval-dev")]
    senses = dict(Counter(lemma or "" for lemma, _ in {(row.lemma, row.label) for row in gold[0]}))
    plain = stored.shards(given.data, given.shards, "zh", [*CORPORA["zh"], "semeval-train"])
    shards: list[Shard] = [Listed(shard.with_listed(senses).to_arrays()) for shard in plain]

    def taxonomy(name: str) -> Taxonomy:
        with (given.data / "zh" / f"{name}-nouns.tsv").open("rb") as file:
            return read_taxonomy(file, "nouns.tsv", Report(), "zh")

    def scores(nouns: Taxonomy | None, counts: dict[str, int], **keys: Any) -> Iterator[str]:
        request = Request(Config(method="em", senses=counts, **keys), "zh", None, shards, taxonomy=nouns)
        tests = [[row for row in rows if row.lemma in counts] for rows in gold]
        runs: list[list[Any]] = [[] for _ in tests]
        for run in range(given.runs):
            model = train(replace(request, config=replace(request.config, random_seed=run)), Monitor())
            for own, rows in zip(runs, tests, strict=True):
                own.append(score_model(model, rows, [], Monitor()))
        for report in map(summarise, runs):
            yield from (stored.spread(report["senses"]["model"][name]) for name in ("purity", "nmi_ratio"))
            yield f"{report['senses']['model']['baseline_purity']['mean']:.1f}"

    header = ["", *(f"{name}, {part}" for part in ("train", "dev") for name in ("Purity", "NMI ratio", "Baseline"))]
    hownet = taxonomy("hownet")
    settings: dict[str, tuple[Taxonomy | None, dict[str, Any]]] = {
        "HowNet, level 1": (hownet, {}),
        "HowNet, level 2": (hownet, {"taxonomy_level": 2}),
        "HowNet, level 3": (hownet, {"taxonomy_level": 3}),
        "Cilin, level 1": (taxonomy("cilin"), {}),
        "Built-in, level 1": (None, {}),
        "No taxonomy: the nouns themselves": (None, {"features": ["slot", "token"]}),
        "No taxonomy: slots alone": (None, {"features": ["slot"]}),
    }
    table(header, ((name, *scores(nouns, senses, **keys)) for name, (nouns, keys) in settings.items()))
    table(header, [("Senses chosen by the data", *scores(hownet, dict.fromkeys(senses, 0)))])

    few = {verb: senses[verb] for verb, _, _ in FIRST_WORDS}
    first = lexical_sets(shards, hownet, 0)
    unrestricted = {verb: [{"prefers": [], "forbids": []}] for verb in few}
    guided: dict[str, dict[str, Any]] = {
        "No lexical sets": {},
        "Sets of the first words": {"lexical_sets": first},
        "The same, as categories alone": {"lexical_sets": first, "restrictions": unrestricted},
        "Extended sets": {"lexical_sets": lexical_sets(shards, hownet, EXTENSIONS)},
    }
    table(header, ((name, *scores(hownet, few, **keys)) for name, keys in guided.items()))


if __name__ == "__main__":
    main()
