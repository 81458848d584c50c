"""Packs a run of integer rows, one per tick, into few bytes: docs/reference/replays.md."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def pack(values: NDArray[np.integer], smooth: Sequence[bool]) -> bytes:
    """`values` is ticks x rows x columns; `smooth` says which columns change gradually."""
    series = np.ascontiguousarray(values.transpose(2, 1, 0), dtype=np.int32)
    twice = np.flatnonzero(smooth)
    series[:, :, 1:] -= series[:, :, :-1].copy()
    series[twice, :, 1:] -= series[twice, :, :-1]
    zigzag = ((series << 1) ^ (series >> 31)).astype("<i4", copy=False)
    planes = zigzag.view(np.uint8).reshape(-1, 4).T
    # Differences are small and patternless: runs and Huffman codes beat match searching here.
    packer = zlib.compressobj(strategy=zlib.Z_RLE, memLevel=4)
    return packer.compress(planes.tobytes()) + packer.flush()


def unpack(data: bytes, ticks: int, rows: int, smooth: Sequence[bool]) -> NDArray[np.int32]:
    """The inverse of `pack`. Raises `ValueError` unless `data` holds exactly that shape."""
    size = 4 * ticks * rows * len(smooth)
    try:
        raw = zlib.decompressobj().decompress(data, size + 1)
    except zlib.error as error:
        raise ValueError(f"a chunk does not unpack ({error})") from error
    if len(raw) != size:
        raise ValueError("a chunk has the wrong length")
    zigzag = np.frombuffer(raw, np.uint8).reshape(4, -1).T.copy().view("<u4")
    series = ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int32).reshape(len(smooth), rows, ticks)
    twice = np.flatnonzero(smooth)
    series[twice] = series[twice].cumsum(axis=2, dtype=np.int32)
    return np.ascontiguousarray(series.cumsum(axis=2, dtype=np.int32).transpose(2, 1, 0))
