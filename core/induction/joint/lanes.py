"""Vectors for numba that stay in registers. LLVM maps them to whatever SIMD the processor has.

A *block* is `BLOCK` 16-bit integers, in vectors of `LANES`. Read as the upper half of a float32, the integer
`(x + 127) * 128` is at least `2**x` and at most 6.2% more, so that a block of logarithms needs no exponential.
*Sums* are `LANES` floats. Places are flat, arrays are contiguous, and nothing checks the bounds.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

LANES = 16
_VECTORS = 7  # With the sums and the constants, these fill the 16 registers of AVX2.
BLOCK = _VECTORS * LANES
_INT = ir.IntType(32)
_SHORTS, _FLOATS = ir.VectorType(ir.IntType(16), LANES), ir.VectorType(ir.FloatType(), LANES)

intrinsic: Callable[[Any], Any] = extending.intrinsic  # Its own type has callers pass the typing context.


class _Held(types.Type):
    def __init__(self, name: str, form: Any) -> None:
        self.form = form
        super().__init__(name)


@register_model(_Held)
class _HeldModel(models.PrimitiveModel):
    def __init__(self, manager: Any, held: _Held) -> None:
        super().__init__(manager, held, held.form)


_BLOCK, _SUMS = _Held("Block", ir.ArrayType(_SHORTS, _VECTORS)), _Held("Sums", _FLOATS)


def _emit(signature: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic whose code is `build(builder, *arguments)`, with arrays as addresses and blocks as lists."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        def unpacked(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            return cgutils.unpack_tuple(builder, value) if kind == _BLOCK else value

        result = build(builder, *map(unpacked, signature.args, values))
        if signature.return_type == _BLOCK:
            return cgutils.pack_array(builder, result)
        return context.get_dummy_value() if signature.return_type == types.void else result

    return signature, generate


def _addresses(builder: Any, array: Any, at: Any, vectors: int = _VECTORS) -> list[Any]:
    first = builder.bitcast(builder.gep(array, [at]), ir.VectorType(array.type.pointee, LANES).as_pointer())
    return [builder.gep(first, [_INT(vector)]) for vector in range(vectors)]


def _shuffle(builder: Any, vector: Any, places: list[int], more: Any = None) -> Any:
    """Places past the end of `vector` are in `more`, or are zeros."""
    return builder.shuffle_vector(vector, more or vector.type(None), ir.VectorType(_INT, len(places))(places))


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.VectorType(number.type, LANES)(None), number, _INT(0))
    return _shuffle(builder, first, [0] * LANES)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _each(builder: Any, operation: str, left: list[Any], right: list[Any]) -> list[Any]:
    return [_call(builder, f"llvm.{operation}.v{LANES}i16", _SHORTS, *pair) for pair in zip(left, right, strict=True)]


@intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    def build(b: Any, array: Any, at: Any) -> Any:
        address = b.bitcast(b.gep(array, [at]), cgutils.voidptr_t)
        return _call(b, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return _emit(types.void(array, types.intp), build)


@intrinsic
def spread(_: Any, number: Any) -> Any:
    return _emit(_BLOCK(types.int16), lambda b, number: [_spread(b, number)] * _VECTORS)


@intrinsic
def add(_: Any, block: Any, array: Any, at: Any) -> Any:
    """Add the block at a place of an array. A sum that would overflow stops at the limit."""

    def build(b: Any, block: Any, array: Any, at: Any) -> Any:
        return _each(b, "sadd.sat", block, [b.load(address, align=2) for address in _addresses(b, array, at)])

    return _emit(_BLOCK(_BLOCK, array, types.intp), build)


@intrinsic
def at_least(_: Any, block: Any, least: Any) -> Any:
    return _emit(_BLOCK(_BLOCK, _BLOCK), lambda b, block, least: _each(b, "smax", block, least))


@intrinsic
def store(_: Any, array: Any, at: Any, held: Any) -> Any:
    def build(b: Any, array: Any, at: Any, value: Any) -> None:
        vectors = value if held == _BLOCK else [value]
        for vector, address in zip(vectors, _addresses(b, array, at, len(vectors)), strict=True):
            b.store(vector, address, align=2)

    return _emit(types.void(array, types.intp, held), build)


@intrinsic
def no_sums(_: Any) -> Any:
    return _emit(_SUMS(), lambda b: _FLOATS(None))


@intrinsic
def add_as_floats(_: Any, sums: Any, block: Any) -> Any:
    """The sums are of the even lanes and then of the odd ones."""
    pairs, halves = ir.VectorType(_INT, LANES // 2), ir.VectorType(ir.FloatType(), LANES // 2)

    def build(b: Any, sums: Any, block: Any) -> Any:
        words = [b.bitcast(vector, pairs) for vector in block]
        even = reduce(b.fadd, [b.bitcast(b.shl(word, pairs([16] * pairs.count)), halves) for word in words])
        odd = reduce(b.fadd, [b.bitcast(b.and_(word, pairs([-1 << 16] * pairs.count)), halves) for word in words])
        return b.fadd(sums, _shuffle(b, even, list(range(LANES)), odd))

    return _emit(_SUMS(_SUMS, _BLOCK), build)


@intrinsic
def total(_: Any, sums: Any) -> Any:
    def build(b: Any, vector: Any) -> Any:
        while half := vector.type.count // 2:
            vector = b.fadd(*(_shuffle(b, vector, list(range(first, first + half))) for first in (0, half)))
        return b.extract_element(vector, _INT(0))

    return _emit(types.float32(_SUMS), build)


@intrinsic
def running_sums(_: Any, array: Any, at: Any) -> Any:
    """Of the sums stored at a place of an array."""

    def build(b: Any, array: Any, at: Any) -> Any:
        vector = b.load(*_addresses(b, array, at, 1), align=4)
        for half in (1 << level for level in range(LANES.bit_length() - 1)):
            places = [lane // half * half - 1 if lane & half else LANES for lane in range(LANES)]
            vector = b.fadd(vector, _shuffle(b, vector, places))
        return vector

    return _emit(_SUMS(array, types.intp), build)


@intrinsic
def count_up_to(_: Any, sums: Any, limit: Any) -> Any:
    """How many of the sums are no greater than `limit`."""

    def build(b: Any, sums: Any, limit: Any) -> Any:
        return b.ctpop(b.bitcast(b.fcmp_ordered("<=", sums, _spread(b, limit)), ir.IntType(LANES)))

    return _emit(types.uint16(_SUMS, types.float32), build)
