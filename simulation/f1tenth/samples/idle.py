"""Stays where it is."""


class Controller:
    def act(self, obs: dict) -> dict:
        return {}
