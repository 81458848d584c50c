"""Valid replays of every kind, and all that the product does with a replay."""

from functools import cache
from io import BytesIO

from pydantic_core import to_json

from competitions.matches.live.playback import Reel, chunk_message, event_messages
from racecraft.portable.screening import watch
from simulation.match import play
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from simulation.telemetry import answers, ghosts, sheet
from simulation.telemetry.seat import Telemetry
from simulation.verification import verify
from tests.fuzz.venues import files_of
from tests.sandbox.rig import entry_of

_FAILING = "class Controller:\n    def act(self, obs): 1 / 0\n"
# The discipline, the venue's file, the rules and the samples. None is a controller that fails.
KINDS = {
    "race": ("circuit", "stored.json", {"laps": 1, "lag": True}, ["simple", None]),
    "solo": ("circuit", "stored.json", {}, ["simple"]),
    "f1tenth": ("f1tenth", "stored.json", {}, ["simple"]),
    "racetrack": ("racetrack", "corner.txt", {"episodes": 2}, ["random"]),
    "lessons": ("racetrack", "corner.txt", {"learning": "driving", "budget": 1000}, ["explorer"]),
    "soccer": ("soccer", "standard.toml", {}, ["simple", None]),
    "following": ("soccer", "follow-random.toml", {}, ["idle"]),
    "arena": ("arena", "dusk.toml", {}, ["random", None]),
}


@cache
def replay_of(kind):
    name, filename, rules, samples = KINDS[kind]
    discipline = get_discipline(name)
    venue = discipline.read_venue(filename, files_of(name)[filename])
    entries = [discipline.sample(each) if each else entry_of(_FAILING) for each in samples]
    spec = MatchSpec(name, venue, {"ticks": 12, **rules}, 1, tuple("ab"[: len(samples)]))
    file = BytesIO()
    play(spec, list(map(TrustedSeat, entries)), replay=file)
    return file.getvalue()


def _verify(path):
    with Replay(path) as replay:
        verify(replay)


def play_back(path):
    with Replay(path) as replay:
        Reel(replay)
        list(event_messages(replay))
        for chunk in range(replay.chunk_count):
            chunk_message(replay, chunk)


def _analyse(path):
    with Replay(path) as replay:
        telemetry = Telemetry(replay, 0)
        to_json(answers.answer(telemetry, "about"))
        list(sheet.csv_parts(telemetry))


def _watch(path):
    screening = watch(path)
    for seat in range(len(screening.analysed_names)):
        to_json(answers.everything(screening.telemetry(seat)))


def _merge(path):
    with Replay(path) as replay:
        ghosts.merge([replay, replay])


USES = (_verify, play_back, _analyse, _watch, _merge)
