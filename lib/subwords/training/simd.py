"""A run of floats as one value, for Numba.

Numba's own vectoriser cannot keep a row in registers across a loop, which is where the kernel's speed comes
from. These few operations can. LLVM maps them to whatever vector instructions the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 8
# A compiled value with +, -, * and /, also against a number or eight floats. It never exists in plain Python.
Floats = Any
# Numba compiles for each length of a tuple, so a tuple carries a constant. Floats are counted in eights.
Size = tuple[int, ...]
EIGHT: Size = (0,)

# Callers leave out an intrinsic's first parameter, which Numba's own annotations do not know.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

_INT = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZERO = _VECTOR([0.0] * LANES)
# This allows fused multiply-adds but, unlike fastmath, lets NaN reach the loss.
_FLAGS = ["contract"]


class _Floats(types.Type):
    def __init__(self, vectors: int) -> None:
        self.vectors = vectors
        super().__init__(f"Floats({vectors}x{LANES})")


@register_model(_Floats)
class _FloatsModel(models.PrimitiveModel):
    # An array of short vectors, since LLVM breaks one long vector of an odd length into single floats.
    def __init__(self, manager: Any, kind: _Floats) -> None:
        super().__init__(manager, kind, ir.ArrayType(_VECTOR, kind.vectors))


def _shuffle(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INT, LANES), picks))


def _vectors(context: Any, builder: Any, value: Any, kind: Any, count: int) -> list[Any]:
    """A value as `count` vectors. A number, or a single vector, is repeated."""
    if isinstance(kind, _Floats):
        return cgutils.unpack_tuple(builder, value) * (count // kind.vectors)
    first = builder.insert_element(_ZERO, context.cast(builder, value, kind, types.float32), _INT(0))
    return [_shuffle(builder, first, first, [0] * LANES)] * count


def _wider(left: Any, right: Any) -> _Floats | None:
    for wide, other in (left, right), (right, left):
        if isinstance(wide, _Floats) and (isinstance(other, types.Number) or other in (wide, _Floats(1))):
            return wide
    return None


def _elementwise(instruction: Callable[..., Any]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        count = signature.return_type.vectors
        left, right = (_vectors(context, builder, *pair, count) for pair in zip(values, signature.args, strict=True))
        return cgutils.pack_array(builder, [instruction(builder, *pair) for pair in zip(left, right, strict=True)])

    return emit


def _define_operator(python_operators: list[Any], name: str) -> None:
    emit = _elementwise(lambda builder, left, right: getattr(builder, name)(left, right, flags=_FLAGS))
    for each in python_operators:
        type_callable(each)(lambda context: _wider)
        for operands in (_Floats, _Floats), (_Floats, types.Number), (types.Number, _Floats):
            lower_builtin(each, *operands)(emit)


_define_operator([operator.add, operator.iadd], "fadd")
_define_operator([operator.sub], "fsub")
_define_operator([operator.mul, operator.imul], "fmul")
_define_operator([operator.truediv], "fdiv")


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The address of `array.flat[offset]`, for a call that starts with (array, offset)."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(data, [values[1]], inbounds=True)


def _vector_addresses(count: int, apart: bool, context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """Where a value's vectors lie: one after another or, if `apart`, in the rows that the call ends with."""
    first = _address(context, builder, signature, values)
    steps = cgutils.unpack_tuple(builder, values[-1]) if apart else [_INT(at * LANES) for at in range(count)]
    return [builder.bitcast(builder.gep(first, [step], inbounds=True), _VECTOR.as_pointer()) for step in steps]


def _reader(count: int, apart: bool = False) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _vector_addresses(count, apart, context, builder, signature, values)
        return cgutils.pack_array(builder, [builder.load(address, align=4) for address in addresses])

    return emit


def _writer(count: int, adding: bool, apart: bool = False) -> Callable[..., None]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for index, address in enumerate(_vector_addresses(count, apart, context, builder, signature, values)):
            vector = builder.extract_value(values[2], index)
            builder.store(builder.fadd(builder.load(address, align=4), vector) if adding else vector, address, align=4)

    return emit


@intrinsic
def zeros(typing: Any, size: Any) -> Any:
    """A value of zeros."""
    return _Floats(len(size))(size), lambda context, builder, *_: cgutils.pack_array(builder, [_ZERO] * len(size))


@intrinsic
def load(typing: Any, array: Any, offset: Any, size: Any) -> Any:
    """The floats from `array.flat[offset]` on."""
    return _Floats(len(size))(array, types.intp, size), _reader(len(size))


@intrinsic
def load_rows(typing: Any, array: Any, column: Any, rows: Any) -> Any:
    """Eight floats from `array.flat[row + column]` on, for each offset in the tuple `rows`."""
    return _Floats(len(rows))(array, types.intp, rows), _reader(len(rows), apart=True)


@intrinsic
def store(typing: Any, array: Any, offset: Any, floats: Any) -> Any:
    """Write floats from `array.flat[offset]` on."""
    return types.void(array, types.intp, floats), _writer(floats.vectors, adding=False)


@intrinsic
def add_to(typing: Any, array: Any, offset: Any, floats: Any) -> Any:
    """Add to the floats in memory, eight at a time, which needs one spare register and not a second row."""
    return types.void(array, types.intp, floats), _writer(floats.vectors, adding=True)


@intrinsic
def add_to_rows(typing: Any, array: Any, column: Any, floats: Any, rows: Any) -> Any:
    """Add to the floats that `load_rows` reads. A row that is listed twice gets both shares."""
    return types.void(array, types.intp, floats, rows), _writer(len(rows), adding=True, apart=True)


@intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Start to bring the cache line of `array.flat[offset]` near, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_writing, keep_close, is_data = _INT(1), _INT(3), _INT(1)
        builder.call(function, [address, for_writing, keep_close, is_data])

    return types.void(array, types.intp), emit


@intrinsic
def item(typing: Any, array: Any, offset: Any) -> Any:
    """`array.flat[offset]`, without the test for a negative index."""
    return array.dtype(array, types.intp), lambda *call: call[1].load(_address(*call))


@intrinsic
def items(typing: Any, array: Any, offset: Any, size: Any) -> Any:
    """The items from `array.flat[offset]` on, as a tuple."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, signature, values)
        return cgutils.pack_array(builder, [builder.load(builder.gep(first, [_INT(at)])) for at in range(len(size))])

    return types.UniTuple(array.dtype, len(size))(array, types.intp, size), emit


@intrinsic
def exchange(typing: Any, gains: Any, offset: Any, one: Any, many: Any, totals: Any) -> Any:
    """Return `one` plus each vector of `many`, and each of `totals` plus `one`, weighted by the gains at `offset`.

    Each gain is used for both at once. As two products, all the gains would be live, and the registers too few.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, signature, values)
        (start,), vectors, sums = (cgutils.unpack_tuple(builder, value) for value in values[2:])
        moved = start
        for at, vector in enumerate(vectors):
            (gain,) = _vectors(context, builder, builder.load(builder.gep(first, [_INT(at)])), gains.dtype, 1)
            sums[at] = builder.fadd(sums[at], builder.fmul(gain, start, flags=_FLAGS), flags=_FLAGS)
            moved = builder.fadd(moved, builder.fmul(gain, vector, flags=_FLAGS), flags=_FLAGS)
        pair = [cgutils.pack_array(builder, each) for each in ([moved], sums)]
        return context.make_tuple(builder, signature.return_type, pair)

    return types.Tuple([one, totals])(gains, types.intp, one, many, totals), emit


@intrinsic
def lane_sums(typing: Any, floats: Any) -> Any:
    """Put the sum of a value's i-th eight floats in lane i."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        level = cgutils.unpack_tuple(builder, values[0])
        level += [_ZERO] * (LANES - len(level))
        # Each round adds pairs of lanes and merges two values into one. The picks are single instructions.
        neighbours = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
        halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]
        for picks in (neighbours, neighbours, halves):
            level = [
                builder.fadd(*(_shuffle(builder, left, right, pick) for pick in picks))
                for left, right in zip(level[::2], level[1::2], strict=True)
            ]
        return cgutils.pack_array(builder, level)

    return _Floats(1)(floats), emit


@intrinsic
def minimum(typing: Any, floats: Any, limit: Any) -> Any:
    """The smaller value in each lane."""
    return floats(floats, limit), _elementwise(
        lambda builder, left, right: builder.select(builder.fcmp_ordered("<", left, right), left, right)
    )


@intrinsic
def copysign(typing: Any, floats: Any, signs: Any) -> Any:
    """The first value with the signs of the second."""

    def call(builder: Any, left: Any, right: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR] * 2), f"llvm.copysign.v{LANES}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [left, right])

    return floats(floats, signs), _elementwise(call)
