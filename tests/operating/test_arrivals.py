"""How an idle worker on one machine waits for a message."""

import signal
import threading
import time

import pytest

from racecraft.backends.arrivals import Arrivals

FOR_EVER_S = 100


def is_cut_short(arrivals, seconds=FOR_EVER_S):
    started = time.monotonic()
    arrivals.wait(seconds)
    return time.monotonic() - started < 0.9 * seconds


@pytest.fixture
def arrive(tmp_path):
    def move_one_in():
        (tmp_path / "draft").touch()
        (tmp_path / "draft").replace(tmp_path / "message")

    return move_one_in


def test_a_file_ends_one_wait_whether_it_comes_before_or_during_it(tmp_path, arrive):
    arrivals = Arrivals(tmp_path)
    arrive()
    assert is_cut_short(arrivals)
    assert not is_cut_short(arrivals, 0.3)

    threading.Timer(0.1, arrive).start()
    assert is_cut_short(arrivals)


def test_a_folder_that_is_missing_is_polled_and_then_watched(tmp_path, arrive):
    tmp_path.rmdir()
    arrivals = Arrivals(tmp_path)
    assert is_cut_short(arrivals)

    tmp_path.mkdir()
    assert not is_cut_short(arrivals, 0.3)
    arrive()
    assert is_cut_short(arrivals)


def test_a_signal_ends_the_wait(tmp_path):
    before = signal.signal(signal.SIGUSR1, lambda *_: None)
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1]).start()
    try:
        assert is_cut_short(Arrivals(tmp_path))
    finally:
        signal.signal(signal.SIGUSR1, before)
