"""Tells which part of a controller's output it printed on which tick."""

from collections import deque
from collections.abc import Callable, Iterator

from simulation.seats.base import Printed
from simulation.seats.output import as_text, gap_line, printable, with_traceback

BEFORE_START = -1  # the tick of what it prints while it loads and resets
KEPT_TICKS = 100_000  # with output: half from the start and half from the end

_Span = tuple[int, int, int]  # a tick, and where its output starts and ends


class Stamps:
    def __init__(self) -> None:
        self.size = 0  # of the output that has a tick
        self._first: list[_Span] = []
        self._last: deque[_Span] = deque(maxlen=KEPT_TICKS // 2)

    def add(self, tick: int, size: int) -> None:
        """The output has grown to `size` on this tick."""
        if size > self.size:
            spans = self._first if len(self._first) < KEPT_TICKS // 2 else self._last
            spans.append((tick, self.size, size))
            self.size = size

    def cut(self, read: Callable[[int, int], bytes], kept_bytes: int) -> Printed:
        """`read` takes a count and an offset."""
        texts: dict[int, str] = {}
        reached = 0
        for tick, start, end in self._kept_spans(kept_bytes):
            gap = gap_line(start - reached) if start > reached else ""
            texts[tick] = texts.get(tick, "") + gap + as_text(read(end - start, start))
            reached = end
        return tuple(texts.items())

    def _kept_spans(self, kept_bytes: int) -> Iterator[_Span]:
        half = kept_bytes // 2
        windows = [(0, half), (self.size - half, self.size)]
        for low, high in windows if self.size > kept_bytes else [(0, self.size)]:
            for tick, start, end in (*self._first, *self._last):
                if start < high and end > low:
                    yield tick, max(start, low), min(end, high)


def cleaned(printed: Printed, clean: Callable[[str], str]) -> Printed:
    """In one pass, which is far quicker than one for each tick. No printable text holds a NUL."""
    texts = clean("\0".join(text for _, text in printed)).split("\0")
    return tuple((tick, text) for (tick, _), text in zip(printed, texts, strict=False) if text)


def ending_with(printed: Printed, tick: int, traceback: str) -> Printed:
    if not traceback:
        return printed
    texts = dict(printed)
    texts[tick] = with_traceback(texts.get(tick, ""), printable(traceback))
    return tuple(texts.items())
