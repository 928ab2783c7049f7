"""The first layers of a BERT network, on the parser's matrix products."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.parsing.fast.products import BLOCK, ROWS, block_product, pack

LAYERS = 3  # Of six. The others tell senses apart hardly better.
WIDTH, HEADS = 384, 12
_HEAD = WIDTH // HEADS
_FAST = {"reassoc", "contract", "arcp", "nnan", "nsz"}


class Layer(NamedTuple):
    projections: Array  # Queries, keys and values.
    merge: Array
    first_norm: Array  # Gains and biases.
    widen: Array
    narrow: Array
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

            def dense(*names: str) -> Array:
                weights, bias = both(*names)
                return pack(weights, bias, BLOCK)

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


@njit(cache=True, nogil=True)
def _dense(rows: Array, panels: Array) -> Array:
    out = np.empty((len(rows) + ROWS, panels.shape[0] * panels.shape[2]), np.float32)
    block_product(rows, np.arange(len(rows)) * rows.shape[1], panels, out)
    return out[: len(rows)]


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
    out = np.zeros((len(asking), WIDTH), np.float32)
    weights = np.empty(len(projected), np.float32)
    for number, row in enumerate(asking):
        own = np.searchsorted(offsets, row, "right")
        for start in range(0, WIDTH, _HEAD):
            query, gathered = projected[row, start:], out[number, start:]
            top, total = np.float32(-3e38), np.float32(0)
            for other in range(offsets[own - 1], offsets[own]):
                key, score = projected[other, WIDTH + start :], np.float32(0)
                for place in range(_HEAD):
                    score += query[place] * key[place]
                weights[other] = score * np.float32(_HEAD**-0.5)
                top = max(top, weights[other])
            for other in range(offsets[own - 1], offsets[own]):
                value, weight = projected[other, 2 * WIDTH + start :], np.exp(weights[other] - top)
                total += weight
                for place in range(_HEAD):
                    gathered[place] += weight * value[place]
            for place in range(_HEAD):
                gathered[place] /= total
    return out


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
