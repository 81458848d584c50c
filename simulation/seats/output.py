"""Cuts what a controller printed down to its first and last lines."""

from collections.abc import Callable


def excerpt(read: Callable[[int, int], bytes], size: int, kept: int) -> tuple[str, tuple[str, ...]]:
    """The text to keep of `size` bytes, and a warning if that is not all. `read` takes a count
    and an offset."""
    if size <= kept:
        return as_text(read(size, 0)), ()
    head, tail = read(kept // 2, 0), read(kept // 2, size - kept // 2)
    head = head[: head.rfind(b"\n") + 1] or head
    tail = tail.partition(b"\n")[2] or tail
    dropped = size - len(head) - len(tail)
    warning = f"Log truncated: {dropped:,} bytes dropped"
    return as_text(head) + gap_line(dropped) + as_text(tail), (warning,)


def gap_line(dropped_bytes: int) -> str:
    return f"[... {dropped_bytes:,} bytes dropped ...]\n"


def with_traceback(output: str, traceback: str) -> str:
    gap = "\n" if output and traceback and not output.endswith("\n") else ""
    return output + gap + traceback


# Databases refuse NUL, and terminals obey escape sequences.
_CONTROLS = {code: "\ufffd" for code in [*range(32), *range(127, 160)] if chr(code) not in "\n\t"}


def printable(text: str) -> str:
    lines = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    return lines.translate(_CONTROLS)


def as_text(data: bytes) -> str:
    return printable(data.decode(errors="replace"))
