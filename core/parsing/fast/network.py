"""The hashed embeddings, the convolutions and the tagger: spaCy's MultiHashEmbed, MaxoutWindowEncoder and Tagger."""

import numpy as np
from numba import njit, uint64

from core.arrays import Array, Arrays
from core.parsing.fast.lexemes import KEYS, SPACE
from core.parsing.fast.products import BLOCK, MAXOUT, block_product, maxout_product, pack

KEPT_EMBEDDINGS = 2**15
STEP = 64  # Rows at a time, so that they stay in the CPU's cache. A multiple of every tile's rows.


@njit(inline="always")
def _mixed(value: np.uint64) -> np.uint64:
    value = (value ^ value >> uint64(33)) * uint64(0xFF51AFD7ED558CCD)
    value = (value ^ value >> uint64(33)) * uint64(0xC4CEB9FE1A85EC53)
    return value ^ value >> uint64(33)


@njit
def _add_rows(key: np.uint64, seed: np.uint64, table: Array, out: Array) -> None:
    """Add the four rows that the 128-bit MurmurHash3 of `key` picks, as thinc's HashEmbed does."""
    key *= uint64(0x87C37B91114253D5)
    other = seed ^ uint64(8)
    one = (((key << uint64(31) | key >> uint64(33)) * uint64(0x4CF5AD432745937F)) ^ other) + other
    one, other = _mixed(one), _mixed(one + other)
    one += other
    other += one
    for part in (one, one >> uint64(32), other, other >> uint64(32)):
        row = (part & uint64(0xFFFFFFFF)) % uint64(len(table))
        for column in range(len(out)):
            out[column] += table[row, column]


@njit(fastmath=True)
def _add_normalised(row: Array, norm: Array, base: Array, out: Array) -> None:
    """`out = base + LayerNorm(row)`, where `norm` holds the gain and the bias."""
    total = squares = np.float32(0)
    for column in range(len(out)):
        total += row[column]
    mean = total / np.float32(len(out))
    for column in range(len(out)):
        squares += (row[column] - mean) * (row[column] - mean)
    scale = np.float32(1) / np.sqrt(squares / np.float32(len(out)) + np.float32(1e-8))
    for column in range(len(out)):
        out[column] = base[column] + (row[column] - mean) * scale * norm[0, column] + norm[1, column]


@njit(inline="always")
def _copy(source: Array, target: Array) -> None:
    for column in range(len(target)):
        target[column] = source[column]


@njit(cache=True)
def _embed(
    records: Array, tables: Array, layout: Array, panels: Array, norm: Array, kept: Array, kept_keys: Array
) -> Array:
    """Each token's embedding. This holds the GIL, which guards `kept`, a direct-mapped cache.

    `layout` has a row for each table: the column of `records` that it embeds, its seed, its start and its end.
    """
    width = tables.shape[1]
    out = np.empty((len(records), width), np.float32)
    inputs = np.empty((STEP, len(layout), width), np.float32)
    results, zeros = np.empty((STEP, width), np.float32), np.zeros(width, np.float32)
    starts, waiting, keys = np.empty(STEP, np.int64), np.empty(STEP, np.int64), np.empty(STEP, np.uint64)
    count = 0
    for token in range(len(records)):
        key = records[token, SPACE] + uint64(1)
        for column in range(KEYS):
            key = _mixed(key) + records[token, column]
        if kept_keys[key % uint64(KEPT_EMBEDDINGS)] == key:
            _copy(kept[key % uint64(KEPT_EMBEDDINGS)], out[token])
        else:
            for table in range(len(layout)):
                _copy(zeros, inputs[count, table])
                rows = tables[layout[table, 2] : layout[table, 3]]
                _add_rows(records[token, layout[table, 0]], uint64(layout[table, 1]), rows, inputs[count, table])
            starts[count], waiting[count], keys[count] = count * len(layout) * width, token, key
            count += 1
        if count == STEP or token == len(records) - 1:
            maxout_product(inputs, starts[:count], panels, results)
            for row in range(count):
                _add_normalised(results[row], norm, zeros, out[waiting[row]])
                _copy(out[waiting[row]], kept[keys[row] % uint64(KEPT_EMBEDDINGS)])
                kept_keys[keys[row] % uint64(KEPT_EMBEDDINGS)] = keys[row]
            count = 0
    return out


@njit(cache=True, nogil=True)
def _encode(vectors: Array, bounds: Array, layers: Array, norms: Array) -> None:
    """Replace embeddings by contextual vectors.

    As in spaCy, a row of zeros for each layer stands between passages, and the layers run over these rows too.
    Only those that can still reach a token are computed.
    """
    depth, width = len(layers), vectors.shape[1]
    source = np.zeros((len(vectors) + len(bounds) * depth, width), np.float32)
    target = np.empty_like(source)
    for passage in range(len(bounds) - 1):
        for token in range(bounds[passage], bounds[passage + 1]):
            _copy(vectors[token], source[token + (passage + 1) * depth])
    rows, starts = np.empty(len(source), np.int64), np.empty(len(source), np.int64)
    results = np.empty((STEP, width), np.float32)
    for layer in range(depth):
        reach, count, done = depth - 1 - layer, 0, 0
        for passage in range(len(bounds) - 1):
            shift = (passage + 1) * depth
            for row in range(max(done, bounds[passage] + shift - reach), bounds[passage + 1] + shift + reach):
                rows[count], starts[count] = row, (row - 1) * width
                count, done = count + 1, row + 1
        for first in range(0, count, STEP):
            last = min(first + STEP, count)
            maxout_product(source, starts[first:last], layers[layer], results)
            for place in range(first, last):
                out = target[rows[place]] if reach else vectors[place]
                _add_normalised(results[place - first], norms[layer], source[rows[place]], out)
        source, target = target, source


@njit(cache=True, nogil=True)
def _project(vectors: Array, panels: Array) -> Array:
    out = np.empty((len(vectors) + STEP, panels.shape[0] * panels.shape[2]), np.float32)
    starts = np.empty(STEP, np.int64)
    for row in range(STEP):
        starts[row] = row * vectors.shape[1]
    for first in range(0, len(vectors), STEP):
        block_product(vectors[first:], starts[: len(vectors) - first], panels, out[first:])
    return out[: len(vectors)]


class Linear:
    def __init__(self, weights: Array, bias: Array) -> None:
        self._panels = pack(weights, bias, BLOCK)
        self.outputs = len(bias)

    def __call__(self, vectors: Array) -> Array:
        """The results are the first `outputs` columns."""
        return _project(vectors, self._panels)


class Encoder:
    def __init__(self, arrays: Arrays) -> None:
        tables = arrays["tables"]
        self._embedding = (
            tables,
            arrays["layout"],
            pack(arrays["mix_weights"], arrays["mix_bias"], MAXOUT),
            arrays["mix_norm"],
            np.zeros((KEPT_EMBEDDINGS, tables.shape[1]), np.float32),
            np.zeros(KEPT_EMBEDDINGS, np.uint64),
        )
        weights, biases = arrays["weights"], arrays["biases"]
        layers = pack(np.concatenate(weights), np.concatenate(biases), MAXOUT)
        self._layers = layers.reshape(len(weights), -1, *layers.shape[1:])
        self._norms = arrays["norms"]

    def __call__(self, records: Array, bounds: Array) -> Array:
        vectors = _embed(records, *self._embedding)
        _encode(vectors, bounds, self._layers, self._norms)
        return vectors
