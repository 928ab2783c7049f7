"""The first layers of a BERT network, on the parser's matrix products."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.parsing.fast.products import PAIRED, ROWS, pack, paired_product

LAYERS = 3  # Of six. The others tell senses apart hardly better.
WIDTH, HEADS = 384, 12
_HEAD = WIDTH // HEADS
_LEVELS = 1180  # Inputs and weights are rounded to this many steps from 0, so 1,536 products fit an int32.
_FAST = {"reassoc", "contract", "arcp", "nnan", "nsz"}


class Dense(NamedTuple):
    panels: Array  # Of weights rounded to whole numbers.
    units: Array  # Of each output's weights.
    bias: Array

    @classmethod
    def of(cls, weights: Array, bias: Array) -> "Dense":
        units = np.abs(weights).max(axis=1) / _LEVELS
        pairs = np.rint(weights / units[:, None]).astype(np.int16).view(np.int32)
        return cls(pack(pairs, np.zeros(len(pairs), np.int32), PAIRED), units, bias)


class Layer(NamedTuple):
    projections: Dense  # Queries, keys and values.
    merge: Dense
    first_norm: Array  # Gains and biases.
    widen: Dense
    narrow: Dense
    second_norm: Array


class Network(NamedTuple):
    pieces: Array
    positions: Array
    norm: Array
    layers: tuple[Layer, ...]

    @classmethod
    def read(cls, path: Path) -> "Network":
        from safetensors import safe_open

        with safe_open(path, "np") as file:

            def both(*names: str) -> list[Array]:
                return [np.concatenate([file.get_tensor(f"{n}.{part}") for n in names]) for part in ("weight", "bias")]

            def dense(*names: str) -> Dense:
                return Dense.of(*both(*names))

            def layer(name: str) -> Layer:
                return Layer(
                    dense(*(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))),
                    dense(f"{name}.attention.output.dense"),
                    np.array(both(f"{name}.attention.output.LayerNorm")),
                    dense(f"{name}.intermediate.dense"),
                    dense(f"{name}.output.dense"),
                    np.array(both(f"{name}.output.LayerNorm")),
                )

            pieces, positions, types = (
                file.get_tensor(f"embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
            )
            layers = tuple(layer(f"encoder.layer.{number}") for number in range(LAYERS))
            return cls(pieces, positions + types[0], np.array(both("embeddings.LayerNorm")), layers)


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def _dense(rows: Array, dense: Dense) -> Array:
    count, depth = rows.shape
    steps, units = np.empty(rows.shape, np.int16), np.empty(count, np.float32)
    for number in range(count):
        row, rounded = rows[number], steps[number]
        bits, top = row.view(np.int32), np.int32(64 << 23)
        for place in range(depth):
            top = max(top, np.int32(bits[place] & 0x7FFFFFFF))  # Sizes of floats compare as their bits do.
        units[number] = np.int32(top).view(np.float32) / _LEVELS
        scale = np.float32(1) / units[number]
        for place in range(depth):
            rounded[place] = np.int32(np.rint(row[place] * scale))
    sums = np.empty((count + ROWS, len(dense.bias)), np.int32)
    paired_product(steps.view(np.int32), np.arange(count) * (depth // 2), dense.panels, sums)
    out = np.empty((count, len(dense.bias)), np.float32)
    for number in range(count):
        row, summed, unit = out[number], sums[number], units[number]
        for place in range(len(row)):
            row[place] = np.float32(summed[place]) * unit * dense.units[place] + dense.bias[place]
    return out


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def _normalised(rows: Array, norm: Array) -> Array:
    for number in range(len(rows)):
        row = rows[number]
        total = squares = np.float32(0)
        for place in range(WIDTH):
            total += row[place]
        mean = total / np.float32(WIDTH)
        for place in range(WIDTH):
            squares += (row[place] - mean) * (row[place] - mean)
        scale = np.float32(1 / np.sqrt(squares / WIDTH + 1e-12))
        for place in range(WIDTH):
            row[place] = (row[place] - mean) * scale * norm[0, place] + norm[1, place]
    return rows


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def _gelu(rows: Array) -> Array:
    """By tanh, and that by its continued fraction, which runs in vector registers."""
    f = np.float32
    for number in range(len(rows)):
        row = rows[number]
        for place in range(len(row)):
            x = row[place]
            y = min(max(x * (f(0.7978846) + f(0.0356774) * x * x), f(-4.97)), f(4.97))
            z = y * y
            tanh = (
                y
                * (f(135135) + z * (f(17325) + z * (f(378) + z)))
                / (f(135135) + z * (f(62370) + z * (f(3150) + z * f(28))))
            )
            row[place] = f(0.5) * x * (f(1) + tanh)
    return rows


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def _attend(projected: Array, offsets: Array, asking: Array) -> Array:
    """What each of the rows `asking` gathers from the rows of its own window."""
    out = np.zeros((len(asking), HEADS, _HEAD), np.float32)
    size = projected.shape[1] // (3 * HEADS)  # As a constant, it would have the loops unrolled and not vectorised.
    parts = projected.reshape(len(projected), 3, HEADS, size)
    weights = np.empty((HEADS, len(projected)), np.float32)
    for number in range(len(asking)):
        row, own = np.uint64(asking[number]), np.searchsorted(offsets, asking[number], "right")
        others = range(np.uint64(offsets[own - 1]), np.uint64(offsets[own]))
        for head in range(HEADS):
            top, total = np.float32(-3e38), np.float32(0)
            for other in others:
                score = np.float32(0)
                for place in range(size):
                    score += parts[row, 0, head, place] * parts[other, 1, head, place]
                weights[head, other], top = score, max(top, score)
            for other in others:
                weights[head, other] = np.exp((weights[head, other] - top) * np.float32(_HEAD**-0.5))
                total += weights[head, other]
            for other in others:
                weight = weights[head, other] / total
                for place in range(size):
                    out[number, head, place] += weight * parts[other, 2, head, place]
    return out.reshape(len(asking), WIDTH)


@njit(cache=True, nogil=True)
def _plus(rows: Array, others: Array, numbers: Array) -> Array:
    for row, other in enumerate(numbers):
        for place in range(WIDTH):
            rows[row, place] += others[other, place]
    return rows


@njit(cache=True, nogil=True)
def _through(layer: Layer, rows: Array, offsets: Array, asking: Array) -> Array:
    merged = _dense(_attend(_dense(rows, layer.projections), offsets, asking), layer.merge)
    rows = _normalised(_plus(merged, rows, asking), layer.first_norm)
    narrowed = _dense(_gelu(_dense(rows, layer.widen)), layer.narrow)
    return _normalised(_plus(narrowed, rows, np.arange(len(rows))), layer.second_norm)


def run(network: Network, pieces: Array, offsets: Array, verbs: Array) -> Array:
    """The vectors at the places `verbs`. Window `i` is `pieces[offsets[i]:offsets[i + 1]]`."""
    places = np.arange(len(pieces))
    positions = places - np.repeat(offsets[:-1], np.diff(offsets))
    rows = _normalised(network.pieces[pieces] + network.positions[positions], network.norm)
    for layer in network.layers:
        rows = _through(layer, rows, offsets, verbs if layer is network.layers[-1] else places)
    return rows
