"""Vectors of `LANES` numbers for numba, held in registers. LLVM maps them to whatever SIMD the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 32
_INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.dtype).get_value_type(), LANES))


_SHORTS, _FLOATS = Vector(types.int16), Vector(types.float32)


def _emit(signature: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic whose code is `build(builder, *arguments)`. An array argument arrives as its address."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        result = build(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.void else result

    return signature, generate


def _address(builder: Any, array: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), ir.VectorType(array.type.pointee, LANES).as_pointer())


def _load(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_address(builder, array, at), align=1)


def _like(element: Any) -> Any:
    return ir.VectorType(element, LANES)


def _shuffle(builder: Any, vector: Any, places: list[int]) -> Any:
    """Place `LANES` stands for zero."""
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(_INDEX, len(places))(places))


def _spread(builder: Any, number: Any) -> Any:
    return _shuffle(builder, builder.insert_element(_like(number.type)(None), number, _INDEX(0)), [0] * LANES)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """From flat place `at` of a contiguous array. As everywhere here, nothing checks the bounds."""
    return _emit(Vector(array.dtype)(array, types.intp), _load)


@intrinsic
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    signature = types.void(array, types.intp, Vector(array.dtype))
    return _emit(signature, lambda b, array, at, vector: b.store(vector, _address(b, array, at), align=1))


@intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    def build(b: Any, array: Any, at: Any) -> Any:
        address = b.bitcast(b.gep(array, [at]), cgutils.voidptr_t)
        return _call(b, "llvm.prefetch.p0", ir.VoidType(), address, _INDEX(0), _INDEX(3), _INDEX(1))

    return _emit(types.void(array, types.intp), build)


@intrinsic
def spread(_: Any, number: Any) -> Any:
    return _emit(_FLOATS(types.float32), _spread)


@intrinsic
def add_bytes(_: Any, shorts: Any, more: Any) -> Any:
    return _emit(_SHORTS(_SHORTS, Vector(types.uint8)), lambda b, x, y: b.add(x, b.zext(y, x.type)))


@intrinsic
def as_floats(_: Any, shorts: Any) -> Any:
    return _emit(_FLOATS(_SHORTS), lambda b, x: b.sitofp(x, _like(ir.FloatType())))


@intrinsic
def add(_: Any, left: Any, right: Any) -> Any:
    return _emit(_FLOATS(_FLOATS, _FLOATS), lambda b, x, y: b.fadd(x, y))


@intrinsic
def scale_add(_: Any, vector: Any, factor: Any, more: Any) -> Any:
    """`vector * factor + more`."""

    def build(b: Any, vector: Any, factor: Any, more: Any) -> Any:
        return _call(b, f"llvm.fmuladd.v{LANES}f32", vector.type, vector, _spread(b, factor), more)

    return _emit(_FLOATS(_FLOATS, types.float32, _FLOATS), build)


@intrinsic
def from_bits(_: Any, vector: Any, least: Any, most: Any) -> Any:
    """The floats whose bit patterns are these numbers, once they are brought within `least` and `most`."""

    def build(b: Any, vector: Any, least: Any, most: Any) -> Any:
        for comparison, limit in ((">", _spread(b, least)), ("<", _spread(b, most))):
            vector = b.select(b.fcmp_ordered(comparison, vector, limit), vector, limit)
        return b.bitcast(b.fptosi(vector, _like(_INDEX)), vector.type)

    return _emit(_FLOATS(_FLOATS, types.float32, types.float32), build)


@intrinsic
def running_sums(_: Any, vector: Any) -> Any:
    def build(b: Any, vector: Any) -> Any:
        for half in (1 << level for level in range(LANES.bit_length() - 1)):
            places = [lane // half * half - 1 if lane & half else LANES for lane in range(LANES)]
            vector = b.fadd(vector, _shuffle(b, vector, places))
        return vector

    return _emit(_FLOATS(_FLOATS), build)


@intrinsic
def count_up_to(_: Any, vector: Any, limit: Any) -> Any:
    """How many lanes are no greater than `limit`."""

    def build(b: Any, vector: Any, limit: Any) -> Any:
        return b.ctpop(b.bitcast(b.fcmp_ordered("<=", vector, _spread(b, limit)), ir.IntType(LANES)))

    return _emit(types.int32(_FLOATS, types.float32), build)
