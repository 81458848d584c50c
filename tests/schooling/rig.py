"""Small learners whose doings a test can read from what they print."""

import json

import racecraft

# Each method tells what it was given.
ASKER = """\
import json
import numpy as np

class Controller:
    def reset(self, info):
        print(json.dumps(info))
        self.random, self.size = np.random.default_rng(0), info["learning"]["weights"]

    def ask(self):
        self.asked = self.random.normal(size=self.size)
        return ASKED

    def tell(self, result):
        print(json.dumps(result))

    def best(self):
        return self.asked
"""
SHORT = {"circuit": {"ticks": 300}, "racetrack": {"ticks": 40, "episodes": 2}}


def asker(asked="self.asked"):
    return ASKER.replace("ASKED", asked)


def play(folder, discipline, source, mode, venue="generated:1", **options):
    """In the sandbox, unless it is told `trusted`."""
    path = folder / "learner.py"
    path.write_text(source)
    options = {"learning": mode, "budget": 1000, **SHORT[discipline], **options}
    return racecraft.run(discipline, venue, path, **options)


def printed(played):
    return [json.loads(line) for line in played.results[0].report.output.splitlines()]
