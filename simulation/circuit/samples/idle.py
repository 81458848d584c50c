"""Does nothing: every control keeps its neutral value."""


class Controller:
    def act(self, obs: dict) -> dict:
        return {}
