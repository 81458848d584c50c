"""Hands a tuple of arrays to a kernel by its address.

Numba takes longer to unpack such a tuple than a tick of physics lasts, and has no array of them.
With addresses, one loop steps any discipline's worlds, each on a venue of its own.
"""

import struct
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from numba.core import types
from numba.core.datamodel.models import PointerModel
from numba.core.types.misc import CPointer
from numba.extending import NativeValue, intrinsic, register_model, unbox
from numpy.typing import NDArray

State = Any  # a NamedTuple of arrays, Python's ints and floats, and more such tuples


class Pin:
    """Keeps `state` alive. A kernel that is given `address` reads the state as `pinned[0]`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._words = np.frombuffer(
            b"".join(map(_as_numba_holds, members_of(state))), np.int64
        ).copy()
        self.address = self._words.ctypes.data


def members_of(state: State) -> Iterator[Any]:
    for member in state:
        if isinstance(member, tuple):
            yield from members_of(member)
        else:
            yield member


def _as_numba_holds(member: NDArray[Any] | float) -> bytes:
    if not isinstance(member, np.ndarray):
        return struct.pack("d" if isinstance(member, float) else "q", member)
    # Numba's `ArrayModel`. It begins with two owners, which our kernels do without.
    words = 0, 0, member.size, member.itemsize, member.ctypes.data, *member.shape, *member.strides
    return struct.pack(f"{len(words)}q", *words)


class Pinned(CPointer):
    """The type of a `Pin`'s address."""


register_model(Pinned)(PointerModel)


@unbox(Pinned)
def _unbox_address(pinned: Pinned, address: Any, unboxer: Any) -> NativeValue:
    pointer = unboxer.pyapi.long_as_voidptr(address)
    return NativeValue(unboxer.builder.bitcast(pointer, unboxer.context.get_value_type(pinned)))


def signature_for(state: State, *examples: Any) -> tuple[Any, ...]:
    return Pinned(numba.typeof(state)), *map(numba.typeof, examples)


def machine_code(compiled: Any, signature: tuple[Any, ...]) -> int:
    """Where `call` finds a kernel that returns a bool."""
    compiled.compile(signature)
    result = compiled.overloads[signature]
    assert isinstance(result.signature.return_type, types.Boolean)
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


@intrinsic
def call(_: Any, code: Any, pinned: Any, first: Any, second: Any) -> Any:
    """In a kernel: call the `machine_code` of another with an address and two arguments."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kinds = types.voidptr, first, second
        function_type = context.call_conv.get_function_type(types.boolean, kinds)
        function = builder.inttoptr(values[0], function_type.as_pointer())
        pointer = builder.inttoptr(values[1], context.get_value_type(types.voidptr))
        arguments = pointer, *values[2:]
        return context.call_conv.call_function(builder, function, types.boolean, kinds, arguments)[
            1
        ]

    return types.boolean(code, pinned, first, second), generate


@intrinsic
def pointer_to(_: Any, address: Any, kind: Any) -> Any:
    """In a kernel: an address, to be indexed as numbers of a NumPy type."""
    pointer = CPointer(kind.instance_type)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(pointer))

    return pointer(address, kind), generate
