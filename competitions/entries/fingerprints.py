"""Reduces source code to what survives renaming, reformatting and retuning."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pygments.lexer import Lexer, include  # type: ignore[import-untyped]
from pygments.lexers.c_cpp import CppLexer  # type: ignore[import-untyped]
from pygments.lexers.python import PythonLexer  # type: ignore[import-untyped]
from pygments.token import Comment, Keyword, Name, Number, Punctuation, String  # type: ignore[import-untyped]

PASSAGE_TOKENS = 15  # about two lines: shorter ones recur between strangers


class _BracesLexer(CppLexer):
    """For Java too. It leaves out the search for function headers, which only colours their
    names, and takes a time that grows with the square of a run of words."""

    tokens = {"root": [include("whitespace"), include("statements"), (r"[{};]", Punctuation)]}


_LEXERS: dict[str, Lexer] = {".py": PythonLexer()} | dict.fromkeys(
    [".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".java"], _BracesLexer()
)


@dataclass(frozen=True)
class Fingerprint:
    digest: bytes  # of every token, so only comments and layout leave it unchanged
    passages: Sequence[int]  # the hash of each run of tokens
    lines: Sequence[int]  # where each of them first starts


def is_source(path: str) -> bool:
    return _suffix(path) in _LEXERS


def fingerprint(path: str, source: bytes) -> Fingerprint:
    tokens = list(_tokens(_LEXERS[_suffix(path)], source))
    shapes = [shape for _, _, shape in tokens]
    passages: dict[int, int] = {}
    for start in range(len(tokens) - PASSAGE_TOKENS + 1):
        passages.setdefault(hash(tuple(shapes[start : start + PASSAGE_TOKENS])), tokens[start][0])
    exact = "\0".join(text for _, text, _ in tokens)
    # Arrays, because those of every team are held at once.
    return Fingerprint(
        hashlib.sha256(exact.encode()).digest(), array("q", passages), array("I", passages.values())
    )


def _suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _tokens(lexer: Lexer, source: bytes) -> Iterator[tuple[int, str, str]]:
    """Each one's line, its text, and its shape, which is the same for all names or numbers."""
    lines = (line.decode("utf-8-sig", "replace").strip() for line in source.splitlines())
    # Python's lexer would scan a run of blank lines again from each of them.
    filled = {number: line for number, line in enumerate(lines, start=1) if line}
    numbers, index = list(filled), 0
    for kind, text in lexer.get_tokens("\n".join(filled.values())):
        if text.strip() and kind not in Comment and kind not in String.Doc:
            yield numbers[index], text, _shape(kind, text)
        index += text.count("\n")


def _shape(kind: tuple[str, ...], text: str) -> str:
    if kind in Name or kind in Keyword.Type:
        return "name"
    return "0" if kind in Number else text.replace("'", '"')
