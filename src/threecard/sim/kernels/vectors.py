"""Vectors of unsigned integers for the kernels, which LLVM maps onto the machine's SIMD.

Numba widens every scalar sum to 64 bits, which leaves its own vectoriser with mostly empty lanes.
Here an operator has a vector on its left, works lane by lane, wraps round, and is as wide as its
wider vector. A comparison gives lanes of one bit. Lanes of 8 bits are compared as signed, which
AVX2 does in one step and not in two or three.

Each intrinsic is called with types. It returns its signature, and a function that emits its code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

_FEATURES = config.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = binding.get_host_cpu_features().flatten()
# A vector has as many lanes as one register has bytes. More would spill out of the registers.
SPAN = 64 if "+avx512bw" in _FEATURES else 32
WORD_SPAN = SPAN // 4  # for lanes of 64 bits
_INT32 = ir.IntType(32)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Vector({bits})")


def _lanes(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), WORD_SPAN if bits == 64 else SPAN)


register_model(Vector)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _lanes(kind.bits))
)


def _fit(builder: Any, value: Any, bits: int) -> Any:
    """Return a vector at this width, or an integer in every lane of one."""
    is_vector = isinstance(value.type, ir.VectorType)
    width = value.type.element.width if is_vector else value.type.width
    if width != bits:
        convert = builder.zext if width < bits else builder.trunc
        value = convert(value, _lanes(bits) if is_vector else ir.IntType(bits))
    if is_vector:
        return value
    single = builder.insert_element(_lanes(bits)(ir.Undefined), value, _INT32(0))
    all_zeros = ir.VectorType(_INT32, single.type.count)(None)
    return builder.shuffle_vector(single, single, all_zeros)


def _widest(*kinds: Any) -> int:
    return max((kind.bits for kind in kinds if isinstance(kind, Vector)), default=0)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Return a pointer to a vector, from a call whose first arguments are an array and an index."""
    kind, index_kind = signature.args[:2]
    if kind.ndim > 1:
        given = list(zip(cgutils.unpack_tuple(builder, arguments[1]), index_kind, strict=True))
    else:
        given = [(arguments[1], index_kind)]
    index = [context.cast(builder, *part, types.intp) for part in given]
    array = context.make_array(kind)(context, builder, arguments[0])
    first = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, _lanes(kind.dtype.bitwidth).as_pointer())


def _load(_: Any, array: Any, index: Any) -> Any:
    """Return a vector of the items from `index` on. Like Numba's indexing, it checks no bounds."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return Vector(array.dtype.bitwidth)(array, index), emit


def _store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Store a vector from `index` on, at the array's width."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        fitted = _fit(builder, arguments[2], array.dtype.bitwidth)
        builder.store(fitted, _address(context, builder, signature, arguments), align=1)

    return types.void(array, index, vector), emit


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing an item into the cache, and do not wait for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments)
        address = builder.bitcast(address, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # The numbers say that it is to be read, is to be kept near, and is data.
        builder.call(function, [address, _INT32(0), _INT32(2), _INT32(1)])

    return types.void(array, index), emit


def _lane_bits(_: Any, comparison: Any) -> Any:
    """Return an integer with a bit for each lane, the first lowest."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(SPAN)), ir.IntType(64))

    return types.uint64(comparison), emit


def _lowest_lane(_: Any, bits: Any) -> Any:
    """Return the place of the lowest bit that is set."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.int64(bits), emit


def _resize(_: Any, value: Any, dtype: Any) -> Any:
    """Return a vector with lanes of a NumPy type. An integer goes into every lane."""
    bits = dtype.dtype.bitwidth

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return _fit(builder, arguments[0], bits)

    return Vector(bits)(value, dtype), emit


def _where(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """Choose lane by lane, as NumPy's `where` does. Two integers give lanes of 8 bits."""
    bits = _widest(yes, no) or 8

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        choices = [_fit(builder, value, bits) for value in arguments[1:]]
        return builder.select(arguments[0], *choices)

    return Vector(bits)(condition, yes, no), emit


load = intrinsic(_load)
store = intrinsic(_store)
prefetch = intrinsic(_prefetch)
lane_bits = intrinsic(_lane_bits)
lowest_lane = intrinsic(_lowest_lane)
resize = intrinsic(_resize)
where = intrinsic(_where)


def _define(function: Callable[..., Any], instruction: str) -> None:
    """Give an operator its meaning: an LLVM instruction by name, or a comparison by its sign."""
    compares = not instruction[0].isalpha()

    def result(left: Any, right: Any) -> Vector | None:
        bits = _widest(left, right)
        if not bits:
            return None
        return Vector(1 if compares else bits)

    def emit(_: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = _widest(*signature.args)
        values = [_fit(builder, value, bits) for value in arguments]
        if not compares:
            return getattr(builder, instruction)(*values)
        compare = builder.icmp_signed if bits == 8 else builder.icmp_unsigned
        return compare(instruction, *values)

    type_callable(function)(lambda _: result)
    for right in (Vector, types.Integer):
        lower_builtin(function, Vector, right)(emit)


for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    _define(getattr(operator, _name), _name)
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
_define(operator.eq, "==")
_define(operator.lt, "<")
_define(operator.le, "<=")
_define(operator.gt, ">")
_define(operator.ge, ">=")
