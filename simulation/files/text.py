"""Bytes as text, in which every line ends with a plain line feed."""

import json
import unicodedata
from collections.abc import Collection

# What spreadsheets and editors save text in, apart from Unicode, which needs no guessing.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac-roman": "Mac",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
USUAL = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *ENCODINGS)

_LONGEST_JOINED = 500  # the time that it takes can grow with the square of this
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | {"\u2026": "..."}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width, from East Asia
)


def unicode_text(data: bytes) -> str:
    """For a format that is Unicode by its own rules. Any other byte becomes U+FFFD."""
    return _with_line_feeds(data.decode(json.detect_encoding(data), "replace"))


def guessed_text(data: bytes, among: Collection[str] | None = USUAL) -> tuple[str, str]:
    """With its encoding, for a file that may be in an older one. Both are empty if none fits."""
    import chardet  # it takes a tenth of a second, which a shipped venue need not wait for

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding=None,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    return (_with_line_feeds(data.decode(encoding, "replace")), encoding) if encoding else ("", "")


def plain(text: str) -> str:
    """With the spaces, dashes and quotes that were typed, before a program prettified them."""
    return text if text.isascii() else text.translate(_PLAIN)


def joined(text: str) -> str:
    """macOS stores accents apart from their letters, while what people type has them joined."""
    return unicodedata.normalize("NFC", text[:_LONGEST_JOINED]) + text[_LONGEST_JOINED:]


def _with_line_feeds(text: str) -> str:
    # Python's csv module writes the first on Windows. DOS ends a file with Ctrl-Z.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
