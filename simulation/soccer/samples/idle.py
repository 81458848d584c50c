"""Never moves."""


class Controller:
    def act(self, obs: dict) -> dict:
        return {}
