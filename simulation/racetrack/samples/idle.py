"""Never moves."""


class Controller:
    def act(self, obs):
        return {}
