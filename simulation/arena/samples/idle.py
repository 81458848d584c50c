"""Stands still, and so lives exactly as long as it was given."""


class Controller:
    def act(self, obs: dict) -> dict:
        return {}
