"""A match away from the site: through the command, a seat or SCR."""

import json

import racecraft
from benchmarks.table.cases import CASES
from tests import site_process
from tests.scr.client import SHUTDOWN, Server, parse

SHIFTS_KM_H = (60, 100)


def settings(values):
    """As the command takes them."""
    return [word for name, value in values.items() for word in ("--set", f"{name}={value}")]


def command(name, size, meter, folder):
    case, replay = CASES[name], folder / "replay"
    arguments = name, case.venue, *[case.driver] * case.seats, *settings(case.rules(size))
    site_process.racecraft("venue", name, case.venue, check=True)  # a map's import is another row
    with meter(myself=False):
        done = site_process.racecraft("run", *arguments, "--replay", replay, "--json", check=True)
    match = json.loads(done.stdout)
    case.check(size, match["ticks"], match["results"])


def seated(name, size, meter, folder, *, trusted=False):
    case = CASES[name]
    arguments = name, case.venue, *[case.driver] * case.seats
    racecraft.run(*arguments, trusted=trusted, ticks=2)  # loads the kernels and the fork server
    with meter():
        match = racecraft.run(*arguments, trusted=trusted, **case.rules(size))
    case.check(size, match.ticks, match.as_json()["results"])


def scr(name, size, meter, folder):
    with Server(CASES[name].venue) as server:
        client = server.client().identify("SCR")
        with meter(myself=False):
            drive_over_scr(CASES[name], client, size)


def drive_over_scr(case, client, ticks):
    controller = case.controller()
    for _ in range(ticks):
        datagram = client.receive()
        assert datagram != SHUTDOWN, "The car has retired."
        sensors = parse(datagram)
        action = controller.act(sensors)
        gear = 1 + sum(sensors["speedX"] > speed for speed in SHIFTS_KM_H)
        client.send("".join(f"({key} {value})" for key, value in {**action, "gear": gear}.items()))
    assert sensors["distRaced"] > case.least * ticks, sensors
