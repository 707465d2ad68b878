"""Native calls, addresses and vector instructions. Like `numba_internals.py`, it leans on Numba's insides."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir as llvm
from numba.core import cgutils
from numba.extending import intrinsic


def native_layout(kind: Any) -> Callable[[Any], list[int]]:
    """What lays out an integer, an array or a tuple of those as compiled code holds it in memory, for `value_at`."""
    if isinstance(kind, numba.types.BaseTuple):
        fields = [*map(native_layout, kind)]
        return lambda value: [word for layout, field in zip(fields, value, strict=True) for word in layout(field)]
    if not isinstance(kind, numba.types.Array):
        return lambda value: [int(value)]
    size = kind.dtype.size if isinstance(kind.dtype, numba.types.Record) else kind.dtype.bitwidth // 8

    def layout(array: Any) -> list[int]:
        if (array.ndim, array.itemsize) != (kind.ndim, size) or (kind.layout == "C" and not array.flags.c_contiguous):
            raise TypeError(f"an array of {array.dtype} is not what its annotation says")
        return [0, 0, array.size, size, array.ctypes.data, *array.shape, *array.strides]

    return layout


def native_length(kind: Any) -> int:
    if isinstance(kind, numba.types.BaseTuple):
        return sum(map(native_length, kind))
    return 5 + 2 * kind.ndim if isinstance(kind, numba.types.Array) else 1


@intrinsic  # type: ignore[untyped-decorator]
def value_at(typing: Any, address: Any, kind: Any) -> Any:
    """For kernels: the value of this type at an address."""
    target = kind.instance_type

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.inttoptr(arguments[0], context.get_value_type(target).as_pointer()))

    return target(numba.int64, kind), generate


@intrinsic  # type: ignore[untyped-decorator]
def call_at(typing: Any, address: Any, first: Any, second: Any) -> Any:
    """For kernels: call a compiled function of two integers. What it raises is raised here."""
    whole = numba.int64

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = builder.inttoptr(
            arguments[0], context.call_conv.get_function_type(whole, (whole, whole)).as_pointer()
        )
        status, result = context.call_conv.call_function(builder, function, whole, (whole, whole), arguments[1:])
        with builder.if_then(status.is_error, likely=False):
            context.call_conv.return_status_propagate(builder, status)
        return result

    return whole(whole, whole, whole), generate


@intrinsic  # type: ignore[untyped-decorator]
def native_unequal_bits(typing: Any, one: Any, other: Any, start: Any) -> Any:
    """For kernels: a bit for each of 32 words from `start` that differs between two contiguous arrays."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, sides = llvm.VectorType(llvm.IntType(64), 32).as_pointer(), []
        for kind, array in zip(signature.args[:2], arguments, strict=False):
            data = builder.gep(context.make_array(kind)(context, builder, array).data, [arguments[2]])
            sides.append(builder.load(builder.bitcast(data, pointer), align=8))
        return builder.zext(builder.bitcast(builder.icmp_signed("!=", *sides), llvm.IntType(32)), llvm.IntType(64))

    return numba.int64(one, other, numba.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def native_lower_lanes(typing: Any, lanes: Any, row: Any, other: Any, more: Any) -> Any:
    """For kernels: `lower_lanes`, for a contiguous array with rows of sixteen 32-bit integers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, held = llvm.VectorType(llvm.IntType(32), 16), context.make_array(lanes)(context, builder, arguments[0])
        own, others = (builder.gep(builder.bitcast(held.data, vector.as_pointer()), [one]) for one in arguments[1:3])
        first = builder.insert_element(vector(None), builder.trunc(arguments[3], vector.element), vector.element(0))
        old = builder.load(own, align=4)
        new = builder.add(builder.load(others, align=4), builder.shuffle_vector(first, first, vector(None)))
        is_lower = builder.icmp_signed("<", new, old)
        builder.store(builder.select(is_lower, new, old), own, align=4)
        return builder.zext(builder.bitcast(is_lower, llvm.IntType(16)), llvm.IntType(64))

    return numba.int64(lanes, numba.int64, numba.int64, numba.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def native_lowest_bit(typing: Any, bits: Any) -> Any:
    """For kernels: its place."""
    return numba.int64(numba.int64), lambda context, builder, _, given: builder.cttz(given[0], llvm.IntType(1)(0))


@intrinsic  # type: ignore[untyped-decorator]
def native_prefetch(typing: Any, array: Any, row: Any, column: Any) -> Any:
    """For kernels: have the processor start to fetch `array[row, column]`. It may be out of bounds."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        held = context.make_array(signature.args[0])(context, builder, arguments[0])
        data = builder.gep(
            held.data, [builder.add(builder.mul(arguments[1], builder.extract_value(held.shape, 1)), arguments[2])]
        )
        byte, whole = llvm.IntType(8).as_pointer(), llvm.IntType(32)
        function = cgutils.get_or_insert_function(
            builder.module, llvm.FunctionType(llvm.VoidType(), [byte, whole, whole, whole]), "llvm.prefetch.p0"
        )
        builder.call(function, [builder.bitcast(data, byte), whole(0), whole(3), whole(1)])
        return context.get_dummy_value()

    return numba.void(array, numba.int64, numba.int64), generate
