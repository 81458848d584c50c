"""After Tan and Tan (WCCI 2008): drive where the range finders see furthest, at a speed that
depends on how far that is."""

RANGES = {"steering": (0, 3), "base_speed": (10, 100), "speed_per_m": (0, 3)}


def begin(info: dict) -> dict:
    return {"lock": 45 if info["rules"]["preset"] == "2008" else 21}


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    track, longest = obs["track"], 9
    for ray in range(19):
        if track[ray] > track[longest]:
            longest = ray
    lacking = parameters["base_speed"] + parameters["speed_per_m"] * track[longest] - obs["speedX"]
    steer = parameters["steering"] * (9 - longest) * 10 / memory["lock"]
    action["steer"] = max(-1.0, min(1.0, steer))
    action["accel"] = max(0.0, min(1.0, lacking / 10))
    action["brake"] = max(0.0, min(1.0, -lacking / 20))


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


PARAMETERS = {"steering": 0.5, "base_speed": 40, "speed_per_m": 0.5}
