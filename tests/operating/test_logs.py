import io
import json
import logging
import os
import subprocess
import sys
import threading
import time

import pytest
from django.urls import get_resolver, reverse

from competitions.matches import heartbeat, leases, presence, worker
from competitions.matches.models import Match
from racecraft.configuration import logs
from simulation.errors import BadInput
from tests.factories import work

logger = logging.getLogger("racecraft.test")


@pytest.fixture(params=[logs.PlainFormatter, logs.StructuredFormatter])
def log(request, caplog):
    """Gives the entries so far, as standard error would have them."""
    caplog.set_level(logging.INFO, "competitions")
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(request.param())
    handler.addFilter(logs.Repeats())

    def entries():
        lines = handler.stream.getvalue().replace("\n  | ", " ").splitlines()
        if request.param is logs.PlainFormatter:
            return lines
        return [" ".join(f"{k}={v}" for k, v in json.loads(line).items()) for line in lines]

    logging.getLogger().addHandler(handler)
    yield entries
    logging.getLogger().removeHandler(handler)


def fail(text):
    try:
        raise ValueError(text)
    except ValueError:
        logger.exception("It failed: %s", text)


def test_every_line_of_a_match_names_it_and_none_has_a_hidden_venues_text(cup, log, monkeypatch):
    match, secret, beaten = Match.objects.get(), "the hairpin is at 1234 m", threading.Event()
    Match.objects.update(venue=cup.venues.get(is_hidden=True))

    def crash(*_):
        beaten.wait(30)
        raise ValueError(secret)

    def renew(*_):
        if not beaten.is_set():
            logger.warning("From the heartbeat.")
        beaten.set()
        return True

    def abandon(*_):
        raise heartbeat.Abandoned

    monkeypatch.setattr(leases, "renew", renew)
    with monkeypatch.context() as patch:
        patch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
        patch.setattr(leases, "PAUSE_PER_FAULT", 0 * leases.PAUSE_PER_FAULT)
        for play in (crash, abandon):
            patch.setattr(worker, "play_match", play)
            work(1)
    with monkeypatch.context() as patch:
        # The test's own transaction never commits.
        patch.setattr(
            "django.db.transaction.on_commit", lambda then, robust=False: robust or then()
        )
        work(1)
    logger.warning("Afterwards.")

    *during, afterwards = log()
    expected = [(1, "Claimed"), (1, "From the heartbeat"), (1, "ValueError"), (1, "Fault")]
    expected += [(2, "Claimed"), (2, "Handed back"), (3, "Claimed"), (3, "Finished")]
    assert len(during) == len(expected), during
    for line, (attempt, words) in zip(during, expected, strict=True):
        assert f"match={match.pk} attempt={attempt} worker={presence.own_name()}" in line
        assert words in line
        assert secret not in line
    assert "match=" not in afterwards


def test_no_link_and_no_url_gives_its_secret_away(log):
    routes = get_resolver().reverse_dict
    names = [(name, routes[name][0][0][1]) for name in routes if isinstance(name, str)]
    links = [
        reverse(name, kwargs=dict.fromkeys(parameters, "s3cret"))
        for name, parameters in names
        if "secret" in parameters or (name.startswith("account_") and "key" in parameters)
    ]
    urls = ["postgresql://ada:s3cret@db/x", "redis://:s3@cr/et@cache:1/0", "host=a password=s3cret"]
    assert len(links) >= 8

    for text in [*links, *urls]:
        fail(text)

    assert len(log()) == len(links) + len(urls)
    assert "s3" not in "".join(log())
    assert "redis://:…@cache:1/0" in "".join(log())


@pytest.mark.parametrize("gap", ["\n", "\r", "\x85", "\u2028", "\x1b[2K\ud800"])
def test_text_cannot_pass_for_a_line_of_its_own(log, gap, caplog):
    # pytest cannot pass a lone surrogate between its processes.
    for handler in list(logging.getLogger().handlers):
        if isinstance(handler, type(caplog.handler)):
            logging.getLogger().removeHandler(handler)
    fail(f"a team{gap}2030-01-01 00:00:00 ERROR racecraft: forged")

    [entry] = log()
    assert "forged" in entry


def test_an_hour_of_outage_has_few_lines_and_fewer_tracebacks(log, monkeypatch):
    make, start = logging.getLogRecordFactory(), int(time.time())

    def dated(*arguments, **options):
        record = make(*arguments, **options)
        record.created = start + second
        return record

    monkeypatch.setattr(logging, "_logRecordFactory", dated)
    for second in range(0, 3600, 2):  # noqa: B007
        fail("connection refused")
    fail("something else")

    *outage, other = log()
    assert len(outage) == 60 * logs.REPEATS
    assert all("ValueError: connection refused" in line for line in outage)
    assert sum("Traceback" in line for line in outage) == 6
    assert "27 more were left out" in outage[3] or "left_out=27" in outage[3]
    assert "something else" in other


TALKER = """
import logging, threading, warnings
from racecraft.configuration import logs
logs.configure(logs.logging_settings())
logging.getLogger("competitions.any").info("ours")
logging.getLogger("botocore").info("a library's")
if __import__("os").environ["RACECRAFT_LOG_FORMAT"]:
    warnings.warn("a warning")
    (thread := threading.Thread(target=lambda: 1 / 0)).start()
    thread.join()
    {}["missing"]
"""


def talk(form, level):
    chosen = {"RACECRAFT_LOG_FORMAT": form, "RACECRAFT_LOG_LEVEL": level}
    command = [sys.executable, "-c", TALKER]
    return subprocess.run(command, env=os.environ | chosen, capture_output=True, text=True).stderr


def test_the_log_is_quiet_unless_asked_and_json_is_all_json():
    assert talk("", "") == ""

    ours, warning, thread, crash = map(json.loads, talk("json", "INFO").splitlines())
    assert (ours["level"], ours["logger"], ours["message"]) == ("INFO", "competitions.any", "ours")
    assert "a warning" in warning["message"]
    assert "ZeroDivisionError" in thread["exception"]
    assert "KeyError" in crash["exception"]


@pytest.mark.parametrize("variable", ["RACECRAFT_LOG_FORMAT", "RACECRAFT_LOG_LEVEL"])
def test_an_unknown_choice_is_refused_with_the_known_ones(monkeypatch, variable):
    monkeypatch.setenv(variable, "loud")

    with pytest.raises(BadInput, match=f"{variable} must be one of .*, not 'loud'"):
        logs.logging_settings()
