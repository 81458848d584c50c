"""A spectator without a browser."""

import json
import struct
import time
import zlib
from contextlib import contextmanager

from django.test import Client
from websockets.sync.client import connect

from competitions.matches.live import wire
from simulation.packing import unpack

HEADER_BYTES = struct.calcsize("<BIId")
PATIENCE_SECONDS = 20


class Spectator:
    def __init__(self, socket):
        self.socket = socket
        self.presentation = None
        self.received = []

    def next(self, timeout=PATIENCE_SECONDS):
        """A text message as a dict, or a binary one as its header and body."""
        message = self.socket.recv(timeout)
        self.received.append(message)
        if isinstance(message, str):
            return json.loads(message)
        header, body = wire.read_header(message), message[HEADER_BYTES:]
        if header.kind == wire.Kind.PRESENTATION:
            self.presentation = json.loads(zlib.decompress(body))
        return header, body

    def until(self, is_wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_wanted(message := self.next()):
            assert time.monotonic() < deadline, f"Still waiting after {message}"
        return message

    def programme(self, **wanted):
        wanted["type"] = "programme"
        return self.until(lambda it: isinstance(it, dict) and wanted.items() <= it.items())

    def binary(self, *kinds):
        return self.until(lambda it: isinstance(it, tuple) and it[0].kind in kinds)

    def frames(self):
        """The next run of frames and its header; at the end, None and the end's header."""
        header, body = self.binary(wire.Kind.FRAMES, wire.Kind.END)
        if header.kind == wire.Kind.END:
            return None, header
        smooth = [channel["smooth"] for channel in self.presentation["channels"]]
        return unpack(body, header.frame_count, self.presentation["frame_rows"], smooth), header

    def listen_for(self, seconds):
        deadline = time.monotonic() + seconds
        try:
            while True:
                self.next(max(0, deadline - time.monotonic()))
        except TimeoutError:
            return self.received


@contextmanager
def spectator(server, path, user=None, **options):
    headers = {}
    if user:
        client = Client()
        client.force_login(user)
        headers["Cookie"] = "; ".join(f"{c.key}={c.value}" for c in client.cookies.values())
    address = f"ws://127.0.0.1:{server.port}/ws/{path}"
    options |= {"origin": server.url, "additional_headers": headers, "proxy": None}
    with connect(address, **options) as socket:
        yield Spectator(socket)
