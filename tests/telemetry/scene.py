"""A small competition with matches whose telemetry is worth looking at."""

from competitions.matches.models import MatchSeat
from tests.factories import make_user, upload, work
from tests.viewer.matches import play_next, queue_match, quiet_competition

# It fails at tick 3200, on its second lap of the speedway.
TALKER = """\
class Controller:
    tick = -1

    def act(self, obs):
        self.tick += 1
        if self.tick % 10 == 0:
            print(f"<b>tick {self.tick}</b> at {obs['speedX']:.0f} km/h")
        assert self.tick < 3200, "lost the plot"
        gap = 90 + 1.2 * obs["track"][9] - obs["speedX"]
        steer = min(max(3 * obs["angle"] - obs["trackPos"] / 2, -1), 1)
        pedals = {"accel": min(max(gap / 20, 0), 1), "brake": min(max(-gap / 40, 0), 1)}
        return pedals | {"steer": steer, "focus": 15}
"""


class Scene:
    def __init__(self):
        self.cup = quiet_competition(("simple", "fast"))
        self.ada = make_user()
        self.entry = upload(self.ada, self.cup, TALKER)
        work(1)
        self.cup.matches.filter(state="queued").delete()
        self.simple, self.fast = (each.entries.get() for each in self.cup.entrants.all()[:2])
        self.venue = None

    def play(self, *entries, hidden=False, **rules):
        track = None if hidden or self.venue else "speedway"
        match = queue_match(self.cup, 0, hidden=hidden, track=track, aired=False, **rules)
        if not hidden:
            self.venue = match.venue = self.venue or match.venue
            match.save()
        for index, entry in enumerate(entries):
            MatchSeat.objects.create(match=match, index=index, entry=entry)
        return play_next()
