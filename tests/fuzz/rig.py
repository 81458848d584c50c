"""How many examples a parser gets, and what it may spend on one."""

import os
import resource
import signal
from contextlib import contextmanager, suppress

import psutil
from hypothesis import HealthCheck, Phase, settings

from simulation.errors import BadInput
from simulation.verification import Mismatch

# `make fuzz` sets this. The run is then that many times as long, and different each time.
FACTOR = int(os.environ.get("RACECRAFT_FUZZ", 0))
MOST_CPU_SECONDS = 20 if FACTOR else 60  # an example may be the first to need a kernel
MOST_BYTES = 2**30


def examples(count):
    return settings(
        max_examples=count * (FACTOR or 1),
        derandomize=not FACTOR,
        database=None,
        deadline=None,
        print_blob=True,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )


class TooSlow(BaseException):
    """No parser may take it for damage."""


def _too_slow(*_):
    raise TooSlow


@contextmanager
def bounded():
    """Fails past the limits on CPU time and on new memory."""
    limits = resource.getrlimit(resource.RLIMIT_AS)
    most = psutil.Process().memory_info().vms + MOST_BYTES
    handler = signal.signal(signal.SIGPROF, _too_slow)
    resource.setrlimit(resource.RLIMIT_AS, (most, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    try:
        yield
    except TooSlow as error:
        raise AssertionError(f"It took over {MOST_CPU_SECONDS} s") from error
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


@contextmanager
def done_or_refused():
    """The property of every parser. A refusal must be text that can be shown and stored."""
    with bounded(), suppress(BadInput, Mismatch):
        try:
            yield
        except BadInput as refusal:
            assert str(refusal).encode()
            assert "\0" not in str(refusal)
            raise
