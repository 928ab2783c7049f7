"""The cluster of each verb instance in a corpus, as JSON Lines, CSV or CoNLL-U. Each writer streams."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import orjson

from core.formats.conllu_writing import escaped, format_conllu
from core.formats.tables import guarded
from core.parsing.parse import Parse
from core.prediction.model import Assigned
from core.prediction.scorer import Cluster

COLUMNS = ("lemma", "cluster", "class", "sense", "probability", "features", "word", "start", "end", "text")
_ROWS_A_CHUNK, _SENTENCES_A_CHUNK = 2_000, 300


def json_lines(shards: Iterable[Assigned], clusters: Sequence[Cluster]) -> Iterator[bytes]:
    for assigned in shards:
        rows = _rows(assigned, clusters)
        while chunk := [orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in islice(rows, _ROWS_A_CHUNK)]:
            yield b"".join(chunk)


def spreadsheet(shards: Iterable[Assigned], clusters: Sequence[Cluster]) -> Iterator[bytes]:
    """CSV, with the byte-order mark without which Excel would not read it as UTF-8."""
    yield (",".join(COLUMNS) + "\r\n").encode("utf-8-sig")
    for assigned in shards:
        cell = lru_cache(4096)(_cell)
        lines = (
            f"{cell(row['lemma'])},{row['cluster']},{cell(row['class'] or '')},{cell(row['sense'])},"
            f"{row['probability']},"
            f"{_cell(' | '.join(row['features']))},{cell(row['word'])},{row['start']},{row['end']},"
            f"{cell(row['text'])}\r\n"
            for row in _rows(assigned, clusters)
        )
        while chunk := "".join(islice(lines, _ROWS_A_CHUNK)):
            yield chunk.encode()


def _cell(text: str) -> str:
    """Always quoted, and not only where it holds a comma. Several times as fast as the `csv` module."""
    return '"' + guarded(text).replace('"', '""') + '"'


def conllu(shards: Iterable[Assigned], clusters: Sequence[Cluster]) -> Iterator[bytes]:
    """Every sentence, with each verb's assignment in MISC."""
    written = 0
    for assigned in shards:
        misc, sentences = _misc(assigned, clusters), assigned.shard.sentences
        for first in range(0, len(sentences), _SENTENCES_A_CHUNK):
            numbers = range(first, min(first + _SENTENCES_A_CHUNK, len(sentences)))
            yield "".join(_sentence(sentences.parse(n), misc[n], written + n + 1) for n in numbers).encode()
        written += len(sentences)


def _sentence(parse: Parse, misc: dict[int, str], number: int) -> str:
    for token in misc:  # Extraction finds some verbs that the tagger missed. A Chinese word may only contain one.
        if parse.pos[token] not in ("VERB", "AUX") and parse.language != "zh":
            parse.pos[token] = "VERB"
    return format_conllu(parse, misc, number)


def _columns(assigned: Assigned, clusters: Sequence[Cluster]) -> Iterator[tuple[str, Cluster, float, list[int]]]:
    return zip(
        map(assigned.instances.lemmas.__getitem__, assigned.instances.verbs.tolist()),
        map(clusters.__getitem__, assigned.clusters.tolist()),
        assigned.probabilities.astype(float).round(4).tolist(),
        assigned.shard.places[assigned.rows].tolist(),
        strict=True,
    )


def _rows(assigned: Assigned, clusters: Sequence[Cluster]) -> Iterator[dict[str, Any]]:
    instances, sentences = assigned.instances, assigned.shard.sentences
    features = list(map(instances.vocabulary.__getitem__, instances.features.tolist()))
    offsets = instances.offsets.tolist()
    last, text = -1, ""
    for row, (lemma, cluster, probability, (sentence, _, start, end)) in enumerate(_columns(assigned, clusters)):
        if sentence != last:
            last, text = sentence, sentences.text(sentence)
        yield {
            "lemma": lemma,
            "cluster": cluster.id,
            "class": cluster.label,
            "sense": f"{lemma}#{cluster.id}",
            "probability": probability,
            "features": features[offsets[row] : offsets[row + 1]],
            "word": text[start:end],
            "start": start,
            "end": end,
            "text": text,
        }


def _misc(assigned: Assigned, clusters: Sequence[Cluster]) -> dict[int, dict[int, str]]:
    """By sentence and token. A Chinese word can hold several verbs, and the keys of the later ones are numbered."""
    misc: dict[int, dict[int, str]] = defaultdict(dict)
    value = cache(escaped)
    for lemma, cluster, probability, (sentence, token, _, _) in _columns(assigned, clusters):
        earlier = misc[sentence].get(token)
        nth = earlier.count("|Cluster") + 1 if earlier else ""
        entry = f"Verb{nth}={value(lemma)}|Cluster{nth}={cluster.id}|Probability{nth}={probability}"
        if cluster.label is not None:
            entry += f"|Class{nth}={value(cluster.label)}"
        misc[sentence][token] = f"{earlier}|{entry}" if earlier else entry
    return misc
