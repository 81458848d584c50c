"""Files' names, as other systems spell them."""

import re
from pathlib import PurePath, PurePosixPath

from simulation.files.text import joined

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r", "site-packages"}


def portable(path: str) -> str:
    return joined(path).replace("\\", "/")


def meant(path: str | PurePath) -> PurePosixPath:
    """Without the .txt that Notepad and browsers add to an extension, and that Windows hides."""
    return PurePosixPath(
        re.sub(r"(?i)(\.(py|[ct]sv|toml|ya?ml|xml|json))\.txt$", r"\1", portable(str(path)))
    )


def suffix_of(path: str | PurePath) -> str:
    return meant(path).suffix.lower()


def folded(name: str) -> str:
    """Equal for names that Windows or macOS takes for one."""
    return portable(name).casefold()


def is_clutter(name: str) -> bool:
    """What systems and tools leave beside the work. Hidden files, such as .env, stay at home."""
    is_hidden = name.startswith((".", "~$")) and name not in {".", ".."}
    return is_hidden or name.lower() in _CLUTTER or name.endswith("Zone.Identifier")
