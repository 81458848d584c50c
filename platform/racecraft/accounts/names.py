"""What a username may be, and when two spellings are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError

PUNCTUATION = "@.+-_"
# Unicode counts these as letters or marks, but they draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Over Unicode's classes: Letter, Number, Mark. Scripts such as Devanagari need marks, but a
# taller pile of them would spill over the rows above.
_WELL_FORMED = re.compile(r"_*[LN]M{0,4}(?:[LN]M{0,4}|_)*")


def validate_name(name: str) -> None:
    classes = "".join("_" if c in PUNCTUATION else unicodedata.category(c)[0] for c in name)
    if _INVISIBLE.search(name) or not _WELL_FORMED.fullmatch(classes):
        raise ValidationError(
            "A username needs a letter or a digit, and may also hold "
            f"{' '.join(PUNCTUATION)} but no spaces."
        )


def folded(name: str) -> str:
    """The same for all cases and Unicode forms of a name. SQLite itself folds only A to Z."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
