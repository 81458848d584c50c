"""Hands a tuple of arrays to a kernel by its address.

Numba takes longer to unpack such a tuple than a tick of physics lasts, and has no array of them.
With addresses, one loop steps any discipline's worlds, each on a venue of its own.
"""

import struct
from collections.abc import Callable, Iterator
from functools import partial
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

    def bound(self, compiled: Any, *examples: Any) -> "Bound":
        """A kernel of `pinned` and further arguments, as a function of those alone. They must
        have exactly the types of `examples`, and are not checked."""
        signature = signature_for(self.state, *examples)
        function = Bound(compiled.compile(signature), self.address)
        function.pin, function.compiled, function.signature = self, compiled, signature
        return function


class Bound(partial[Any]):
    pin: Pin  # or the address would outlive what it points at
    compiled: Any
    signature: tuple[Any, ...]

    def for_call(self) -> tuple[int, int]:
        """The first two arguments with which a kernel can `call` it."""
        return machine_code(self.compiled, self.signature), self.pin.address


def world_step(compiled: Any, state: State) -> Callable[..., bool]:
    """A world's `step`, from a kernel of `pinned`, actions and a frame."""
    return Pin(state).bound(compiled, np.zeros((1, 1), np.int16), np.zeros((1, 1), np.int32))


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


_types: dict[Any, Pinned] = {}  # Numba takes a millisecond to work one out


def signature_for(state: State, *examples: Any) -> tuple[Any, ...]:
    if (shape := _shape_of(state)) not in _types:
        _types[shape] = Pinned(numba.typeof(state))
    return _types[shape], *map(numba.typeof, examples)


def _shape_of(member: Any) -> Any:
    """All that its type in Numba depends on."""
    if isinstance(member, tuple):
        return type(member), *map(_shape_of, member)
    if isinstance(member, np.ndarray):
        return member.dtype, member.ndim, member.flags.num
    return type(member)


def machine_code(compiled: Any, signature: tuple[Any, ...], returns: Any = types.boolean) -> int:
    """Where `call` or `raises` finds a compiled function."""
    compiled.compile(signature)
    result = compiled.overloads[signature]
    assert isinstance(result.signature.return_type, type(returns))
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _generate_call(context: Any, builder: Any, returns: Any, kinds: Any, values: Any) -> Any:
    """Gives a status and a result. `values` are the code and its arguments, of which each
    `voidptr` comes as a number."""
    code, *given = values
    function_type = context.call_conv.get_function_type(returns, kinds)
    function = builder.inttoptr(code, function_type.as_pointer())
    arguments = [
        builder.inttoptr(value, context.get_value_type(kind)) if kind == types.voidptr else value
        for kind, value in zip(kinds, given, strict=True)
    ]
    return context.call_conv.call_function(builder, function, returns, kinds, arguments)


@intrinsic
def call(_: Any, code: Any, pinned: Any, first: Any, second: Any) -> Any:
    """In a kernel: call the `machine_code` of another with an address and two arguments."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kinds = types.voidptr, first, second
        return _generate_call(context, builder, types.boolean, kinds, values)[1]

    return types.boolean(code, pinned, first, second), generate


@intrinsic
def raises(_: Any, code: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """In a kernel: call the `machine_code` of a function of four records, by their addresses."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        status, _ = _generate_call(context, builder, types.none, (types.voidptr,) * 4, values)
        return status.is_error

    return types.boolean(*[types.int64] * 5), generate


@intrinsic
def pointer_to(_: Any, address: Any, kind: Any) -> Any:
    """In a kernel: an address, to be indexed as numbers of a NumPy type."""
    pointer = CPointer(kind.instance_type)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(pointer))

    return pointer(address, kind), generate
