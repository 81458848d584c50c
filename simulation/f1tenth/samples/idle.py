"""Stays where it is."""

from typing import Any


class Controller:
    def act(self, obs: dict[str, Any]) -> dict[str, float]:
        return {}
