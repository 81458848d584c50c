"""Names for NumPy's structured arrays, in which kernels keep their state."""

from typing import Any

from numpy.typing import NDArray

Record = Any  # one element; inside a kernel its fields are attributes
Records = NDArray[Any]
