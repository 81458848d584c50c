"""How a discipline talks to a program in datagrams."""

from enum import IntEnum
from typing import Any, Protocol


class Reply(IntEnum):
    ACTION = 0
    MALFORMED = 1  # it still stands for an action, with defaults for what could not be read
    RESTART = 2  # an action too, that also asks for the match to start again


class Dialect(Protocol):
    """One seat's translator. The program greets, is welcomed, and then answers each observation."""

    port: int  # where its programs look for a server unless they are told otherwise
    port_variable: str  # the environment tells an entry the port under this name
    welcome: bytes
    restart: bytes
    farewell: bytes
    inbox: memoryview  # to receive a reply into

    def read_greeting(self, datagram: bytes) -> dict[str, Any] | None:
        """What the program declares, or None if this is no greeting."""

    def write(self, observation: memoryview) -> memoryview:
        """The datagram for an observation. It is valid until the next call."""

    def read(self, length: int, action: memoryview) -> int:
        """Fill `action` from the start of `inbox`, whatever it holds, and give a `Reply`."""

    def has_last_word(self, observation: memoryview) -> bool:
        """Whether the observation after the seat's last tick should still be sent."""
