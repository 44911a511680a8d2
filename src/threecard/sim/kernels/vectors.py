"""Vectors of unsigned integers for the kernels, which LLVM maps onto whatever SIMD the machine has.

Numba widens every scalar sum to 64 bits, which leaves the automatic vectoriser with mostly empty lanes. Here an
operator has a vector on its left, works lane by lane, wraps round, and is as wide as its wider vector. A comparison
gives lanes of one bit. Lanes of 8 bits are compared as signed, which AVX2 does in one step and not in two or three.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

_FEATURES = (
    binding.get_host_cpu_features().flatten()
    if config.CPU_FEATURES is None
    else config.CPU_FEATURES
)
SPAN = (
    64 if "+avx512bw" in _FEATURES else 32
)  # lanes: one register of bytes. More would spill out of the registers
WORD_SPAN = SPAN // 4  # lanes of 64 bits


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Vector({bits})")


def _lanes(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), WORD_SPAN if bits == 64 else SPAN)


def _fit(builder: Any, value: Any, bits: int) -> Any:
    """A vector at this width, or an integer in every lane of one."""
    is_vector = isinstance(value.type, ir.VectorType)
    width = value.type.element.width if is_vector else value.type.width
    if width != bits:
        value = (builder.zext if width < bits else builder.trunc)(
            value, _lanes(bits) if is_vector else ir.IntType(bits)
        )
    if is_vector:
        return value
    single = builder.insert_element(_lanes(bits)(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(
        single, single, ir.VectorType(ir.IntType(32), single.type.count)(None)
    )


def _widest(*kinds: Any) -> int:
    return max((kind.bits for kind in kinds if isinstance(kind, Vector)), default=0)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, index_kind = signature.args[:2]
    index = cgutils.unpack_tuple(builder, arguments[1]) if kind.ndim > 1 else [arguments[1]]
    kinds = index_kind if kind.ndim > 1 else [index_kind]
    index = [context.cast(builder, *given, types.intp) for given in zip(index, kinds, strict=True)]
    array = context.make_array(kind)(context, builder, arguments[0])
    first = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, _lanes(kind.dtype.bitwidth).as_pointer())


def _load(_: Any, array: Any, index: Any) -> Any:
    """`load(array, index)`: a vector of the items from there on. Like Numba's own indexing, it checks no bounds."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return Vector(array.dtype.bitwidth)(array, index), emit


def _store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`store(array, index, vector)`, at the array's width."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        fitted = _fit(builder, arguments[2], array.dtype.bitwidth)
        builder.store(fitted, _address(context, builder, signature, arguments), align=1)

    return types.void(array, index, value), emit


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """`prefetch(array, index)`: start bringing an item into the cache, and do not wait for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, signature, arguments), cgutils.voidptr_t
        )
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        to_read, to_keep_near, as_data = flag(0), flag(2), flag(1)
        builder.call(
            cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"),
            [address, to_read, to_keep_near, as_data],
        )

    return types.void(array, index), emit


def _lane_bits(_: Any, condition: Any) -> Any:
    """`lane_bits(comparison)`: an integer with a bit for each lane, the first lowest."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(SPAN)), ir.IntType(64))

    return types.uint64(condition), emit


def _lowest_lane(_: Any, bits: Any) -> Any:
    """`lowest_lane(bits)`: the place of the lowest bit that is set."""
    return types.int64(bits), lambda _, builder, __, arguments: builder.cttz(
        arguments[0], ir.IntType(1)(0)
    )


def _resize(_: Any, value: Any, dtype: Any) -> Any:
    """`resize(vector, np.uint16)`. An integer goes into every lane."""
    bits = dtype.dtype.bitwidth
    return Vector(bits)(value, dtype), lambda _, builder, __, arguments: _fit(
        builder, arguments[0], bits
    )


def _where(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """As NumPy's `where`. Two integers give lanes of 8 bits."""
    bits = _widest(yes, no) or 8

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.select(
            arguments[0], *(_fit(builder, value, bits) for value in arguments[1:])
        )

    return Vector(bits)(condition, yes, no), emit


def _define(function: Callable[..., Any], instruction: str) -> None:
    """Give an operator its meaning for vectors: an LLVM instruction by name, or a comparison by its sign."""
    compares = not instruction[0].isalpha()

    def result(left: Any, right: Any) -> Vector | None:
        bits = _widest(left, right)
        return Vector(1 if compares else bits) if bits else None

    def emit(_: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [_fit(builder, value, _widest(*signature.args)) for value in arguments]
        compare = builder.icmp_signed if _widest(*signature.args) == 8 else builder.icmp_unsigned
        return compare(instruction, *values) if compares else getattr(builder, instruction)(*values)

    type_callable(function)(lambda _: result)
    for right in (Vector, types.Integer):
        lower_builtin(function, Vector, right)(emit)


register_model(Vector)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _lanes(kind.bits))
)
load, store, prefetch, resize, where = map(intrinsic, (_load, _store, _prefetch, _resize, _where))
lane_bits, lowest_lane = map(intrinsic, (_lane_bits, _lowest_lane))
for _name, _instruction in {
    **{
        "add": "add",
        "sub": "sub",
        "mul": "mul",
        "floordiv": "udiv",
        "lshift": "shl",
        "rshift": "lshr",
    },
    **{
        "and_": "and_",
        "or_": "or_",
        "xor": "xor",
        "eq": "==",
        "lt": "<",
        "le": "<=",
        "gt": ">",
        "ge": ">=",
    },
}.items():
    _define(getattr(operator, _name), _instruction)
