"""An SCR client as fussy as the public ones together, and a real `scr-server` to point it at."""

import json
import random
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

ANGLES = "-90 -75 -60 -45 -30 -20 -15 -10 -.5 0 .5 10 15 20 30 45 60 75 90"
IDENTIFIED, RESTART, SHUTDOWN = b"***identified***\0", b"***restart***\0", b"***shutdown***\0"


def parse(datagram):
    """Drops the last byte, splits on ")(" and single spaces, and takes two sensors as integers."""
    assert datagram.endswith(b")\0"), datagram
    sensors = {}
    for group in datagram[:-1].decode("ascii")[1:-1].split(")("):
        name, *words = group.split(" ")
        values = [int(word) if name in {"gear", "racePos"} else float(word) for word in words]
        sensors[name] = values if len(values) > 1 else values[0]
    return sensors


def drive(sensors):
    """About 100 km/h. It leaves neutral once the engine revs, and never clamps its steering."""
    gear = sensors["gear"] or int(sensors["rpm"] > 7000)
    if gear:
        gear = 1 + (sensors["speedX"] > 60)
    target = min(100, 50 + sensors["track"][9])
    return (
        f"(gear {gear:.3f})(clutch 0.0)(focus -90 -45 0 45 90)"
        f"(accel {0.6 * (sensors['speedX'] < target):.3f})(meta 0.000)"
        f"(brake {0.2 * (sensors['speedX'] > target + 5)})"
        f"(steer {3 * sensors['angle'] - sensors['trackPos']!r})"
    )


class Client:
    def __init__(self, port):
        self.address = ("127.0.0.1", port)
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.settimeout(30)

    def send(self, message):
        self.socket.sendto(
            message if isinstance(message, bytes) else message.encode(), self.address
        )

    def receive(self):
        return self.socket.recv(1000)

    def hears_nothing(self):
        self.socket.settimeout(0.3)
        try:
            self.receive()
        except TimeoutError:
            return True
        finally:
            self.socket.settimeout(30)
        return False

    def identify(self, greeting=f"SCR(init {ANGLES})"):
        self.send(greeting)
        assert self.receive() == IDENTIFIED
        return self

    def sense(self):
        return parse(self.receive())

    def tick(self, action, times=1):
        """Answer the sensors in hand, and give the next."""
        for _ in range(times):
            self.send(action)
            sensors = self.sense()
        return sensors

    def race(self):
        """Drive until told to shut down, and give all that was sensed."""
        sensed = []
        while (datagram := self.receive()) != SHUTDOWN:
            sensed.append(parse(datagram))
            self.send(drive(sensed[-1]))
        return sensed


def free_ports(count):
    """The first of so many consecutive ones, below those that the kernel hands out."""
    while True:
        first = random.SystemRandom().randrange(10_000, 30_000)
        with suppress(OSError), ExitStack() as held:
            for port in range(first, first + count):
                held.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind(("127.0.0.1", port))
            return first


class Server:
    def __init__(self, venue, *options, cars=1, as_json=True):
        self.port = free_ports(cars)
        command = ["scr-server", venue, "--port", self.port, "--cars", cars, *options]
        command += ["--json"] if as_json else []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "racecraft", *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.announcement = self.process.stderr.readline()
        assert "waiting for SCR clients" in self.announcement
        self._clients = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.socket.close()
        with self.process:
            self.process.kill()

    def client(self, slot=0):
        self._clients.append(Client(self.port + slot))
        return self._clients[-1]

    def result(self):
        output, self.log = self.process.communicate(timeout=30)
        assert self.process.returncode == 0, self.log
        return json.loads(output)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.result()
