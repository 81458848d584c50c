"""The review of both allow-lists: why each call is there, what it reaches, and trials of that.

A trial is a raw system call, written as an expression over the names in `probe.py`. Its keyword is
what must come of it: `ok`, or an error's name.
Under a later Landlock, `EXDEV_at_abi_1` is `ok` and `ok_before_abi_6` is `EPERM`.
"""

import re
from dataclasses import dataclass

_REFUSALS = {"EPERM", "ENOSYS", "ENETDOWN", "ENOTSUP"}


@dataclass(frozen=True)
class Review:
    reason: str
    expected: dict[str, str]  # by trial, in order
    untried: tuple[str, ...]  # calls that a trial could not return from

    @property
    def allowed(self):
        """The calls that it vouches for, since some trial of each gets past the filter."""
        passed = (trial for trial, outcome in self.expected.items() if outcome not in _REFUSALS)
        return {re.match(r"call\.(\w+)", trial)[1] for trial in passed} | {*self.untried}


def review(reason, untried="", **trials):
    """Trials are separated by semicolons. The first word of each is its call."""
    expected = {
        f"call.{trial.strip()}": outcome
        for outcome, text in trials.items()
        for trial in text.split(";")
    }
    return Review(reason, expected, tuple(untried.split()))
