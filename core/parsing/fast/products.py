"""Matrix products for small, fixed weights, in the vector instructions of the CPU at hand.

BLAS repacks the weights on every call, which is most of the time for one sentence, starts threads of its own, and
rounds a row differently according to its place in the batch. Here the weights are packed once, and a tile of the
result stays in registers while it is summed, always in the same order.

numba's cache notices a change only in a kernel's own file, so delete the `__pycache__` folders after editing this.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, config
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic

from core.arrays import Array

_FEATURES = config.CPU_FEATURES  # type: ignore[attr-defined]
_WIDE = "+avx512f" in (get_host_cpu_features() if _FEATURES is None else _FEATURES)
LANES = 16 if _WIDE else 8
ROWS = 8 if _WIDE else 4
PIECES = 3


class Tile(NamedTuple):
    rows: int
    vectors: int
    maxout: bool = False  # Keep only the greatest of the vectors.
    paired: bool = False  # Each input and weight is two int16 in an int32, and the sums are int32. Twice as fast.


MAXOUT = Tile(ROWS, PIECES, maxout=True)
BLOCK = Tile(ROWS, 2)
PAIRED = Tile(ROWS, 2, paired=True)
SINGLE = Tile(1, 64 // LANES)


def pack(weights: Array, bias: Array, tile: Tile) -> Array:
    """Panels by inputs (and the bias) by a tile's columns, from outputs by inputs, or by pieces by inputs."""
    joined = np.concatenate([weights, bias[..., None]], axis=-1)
    width = LANES if tile.maxout else LANES * tile.vectors
    joined = np.concatenate([joined, np.zeros((-len(joined) % width, *joined.shape[1:]), joined.dtype)])
    panels = joined.reshape(len(joined) // width, width, -1, joined.shape[-1]).transpose(0, 3, 2, 1)
    memory = np.empty(panels.size + 16, np.int32 if tile.paired else np.float32)
    aligned = memory[-memory.ctypes.data % 64 // 4 :][: panels.size]
    aligned[:] = panels.ravel()
    return aligned.reshape(*panels.shape[:2], -1)


def _add_product(builder: Any, one: Any, other: Any, total: Any) -> Any:
    kind = ir.FunctionType(total.type, [total.type] * 3)
    fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(fused, [one, other, total])


def _add_pairs(builder: Any, one: Any, other: Any, total: Any) -> Any:
    """LLVM knows this pattern as one instruction, on CPUs that have it."""
    halves, whole = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
    products = builder.mul(*(builder.sext(builder.bitcast(each, halves), whole) for each in (one, other)))
    even, odd = (
        builder.shuffle_vector(products, products, total.type(list(range(first, 2 * LANES, 2)))) for first in (0, 1)
    )
    return builder.add(total, builder.add(even, odd))


def _emit(tile: Tile, builder: Any, inputs: list[Any], weights: Any, depth: Any, outputs: list[Any]) -> None:
    """The code for one tile: `outputs[r] = inputs[r][:depth] @ weights[:depth] + weights[depth]`."""
    index, lane = ir.IntType(64), ir.IntType(32)
    vector = ir.VectorType(lane if tile.paired else ir.FloatType(), LANES)
    multiply_add = _add_pairs if tile.paired else _add_product

    def vector_at(pointer: Any, place: int) -> Any:
        return builder.bitcast(builder.gep(pointer, [index(place * LANES)]), vector.as_pointer())

    def weight_row(row: Any) -> list[Any]:
        start = builder.gep(weights, [builder.mul(row, index(tile.vectors * LANES))])
        return [builder.load(vector_at(start, place), align=4) for place in range(tile.vectors)]

    bias = weight_row(depth)
    sums = [[cgutils.alloca_once_value(builder, value) for value in bias] for _ in inputs]
    with cgutils.for_range(builder, depth) as loop:
        factors = weight_row(loop.index)
        for source, row in zip(inputs, sums, strict=True):
            value = builder.insert_element(vector(None), builder.load(builder.gep(source, [loop.index])), lane(0))
            value = builder.shuffle_vector(value, value, ir.VectorType(lane, LANES)(None))
            for factor, total in zip(factors, row, strict=True):
                builder.store(multiply_add(builder, value, factor, builder.load(total)), total)
    for target, row in zip(outputs, sums, strict=True):
        results = [builder.load(total) for total in row]
        while tile.maxout and len(results) > 1:
            one, other = results.pop(), results.pop()
            results.append(builder.select(builder.fcmp_ordered(">", one, other), one, other))
        for place, result in enumerate(results):
            builder.store(result, vector_at(target, place), align=4)


def _product(tile: Tile) -> Callable[[Array, Array, Array, Array], None]:
    """Make a kernel `(values, starts, panels, out)`, where all are contiguous and nothing is checked.

    Input `i` is the run of `values` from the flat index `starts[i]`, so inputs may overlap. Its result goes to
    `out[i]`. `out` needs room for whole tiles, in both its rows and its columns.
    """

    @intrinsic
    def product(_: Any, arrays: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            values, starts, panels, out = (
                context.make_array(kind)(context, builder, value)
                for kind, value in zip(arrays, cgutils.unpack_tuple(builder, arguments[0]), strict=True)
            )
            index = ir.IntType(64)
            count, height, breadth = cgutils.unpack_tuple(builder, panels.shape)
            stride = builder.extract_value(out.shape, 1)
            last = builder.sub(starts.nitems, index(1))
            with (
                cgutils.for_range(builder, count) as panel,
                cgutils.for_range_slice(builder, index(0), starts.nitems, index(tile.rows)) as (first, _),
            ):
                rows = [builder.add(first, index(row)) for row in range(tile.rows)]
                present = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in rows]
                column = builder.mul(panel.index, index(LANES if tile.maxout else LANES * tile.vectors))
                _emit(
                    tile,
                    builder,
                    [builder.gep(values.data, [builder.load(builder.gep(starts.data, [row]))]) for row in present],
                    builder.gep(panels.data, [builder.mul(panel.index, builder.mul(height, breadth))]),
                    builder.sub(height, index(1)),
                    [builder.gep(out.data, [builder.add(builder.mul(row, stride), column)]) for row in rows],
                )

        return types.none(arrays), generate

    @njit
    def kernel(values: Array, starts: Array, panels: Array, out: Array) -> None:
        product((values, starts, panels, out))  # type: ignore[call-arg]

    return kernel


maxout_product = _product(MAXOUT)
block_product = _product(BLOCK)
paired_product = _product(PAIRED)
single_product = _product(SINGLE)
