"""The public names of teams: which are allowed, which count as the same, and made-up ones."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from competitions.errors import Refused
from simulation.names import one_line
from simulation.samples import SAMPLE_PREFIX

MAX_ALIAS = 60  # characters

_ADJECTIVES = """
    Agile Amber Arctic Azure Bold Brave Bright Brisk Calm Clever Cobalt Copper Coral Cosmic Crimson
    Daring Dashing Eager Electric Emerald Flying Gallant Golden Indigo Jade Jolly Keen Lively Lucky
    Lunar Merry Mighty Nimble Noble Plucky Rapid Scarlet Silver Solar Steady Sunny Swift Valiant
"""
_ANIMALS = """
    Albatross Antelope Badger Bison Caribou Cheetah Condor Coyote Dolphin Eagle Falcon Fox Gazelle
    Gecko Hare Heron Ibex Impala Jaguar Kestrel Kingfisher Leopard Lynx Marlin Marten Meerkat Merlin
    Mustang Ocelot Orca Osprey Otter Panther Penguin Puffin Puma Raven Stag Swallow Tiger Wolf Zebra
"""
# Accents, separators, and the characters that draw nothing although they count as letters or marks.
_OVERLOOKED = re.compile(
    r"[\s._\-()\[\]\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164"
    r"\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_MAX_PILE_OF_MARKS = 4  # a taller one would spill over the rows above


class Aliases:
    """Those in use in a competition."""

    def __init__(self, names: Iterable[str], *, for_baseline: bool = False) -> None:
        self._for_baseline = for_baseline
        self._taken = {look for name in names for look in _looks(name)}

    def claim(self, text: str) -> str:
        """The text as an alias, unless it is refused."""
        alias = one_line(text)
        if reason := self._why_not(alias):
            raise Refused(reason, field="name")
        self._taken |= _looks(alias)
        return alias

    def claim_any(self, *wishes: str) -> str:
        """The first of these that is allowed, or else a made-up one."""
        for wish in wishes:
            if not self._why_not(wish):
                return self.claim(wish)
        made_up = " ".join(secrets.choice(words.split()) for words in (_ADJECTIVES, _ANIMALS))
        return self.claim_any(made_up, f"{made_up} {2 + secrets.randbelow(98)}")

    def _why_not(self, alias: str) -> str:
        if len(alias) > MAX_ALIAS:
            return f"Use at most {MAX_ALIAS} characters. This has {len(alias):,}."
        looks = _looks(alias)
        if not all(looks):
            return "Give the team a name."
        if "M" * (_MAX_PILE_OF_MARKS + 1) in "".join(unicodedata.category(c)[0] for c in alias):
            return "That name piles too many marks on one letter."
        sample, baseline = _skeleton(SAMPLE_PREFIX), _skeleton("baseline")
        unnumbered = _looks(alias.rstrip("0123456789() "))
        is_baseline = any(s.startswith(f"{baseline}:") or s.endswith(baseline) for s in unnumbered)
        if any(s.startswith(sample) for s in unnumbered) or (
            is_baseline and not self._for_baseline
        ):
            return "That name would pass for one of the baselines. Choose another."
        if looks & self._taken:
            return "Another team has that name, or one that looks the same."
        return ""


@lru_cache(maxsize=10_000)
def _looks(name: str) -> frozenset[str]:
    """Two, since a letter may resemble one Latin letter as a capital and another when small."""
    return frozenset({_skeleton(name), _skeleton(name.casefold())})


def _skeleton(text: str) -> str:
    # Twice, because "I" passes for "l" and so, whatever its case, must "i".
    text = "".join(map(_as_latin, _OVERLOOKED.sub("", unicodedata.normalize("NFKD", text))))
    return "".join(map(_as_latin, _OVERLOOKED.sub("", text).upper())).casefold()


def _as_latin(character: str) -> str:
    if character.isascii() and character not in "01I|":
        return character
    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next(filter(str.isascii, twins), character)
