"""The match loop that all disciplines share."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import IO, TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.actions import clampings, control_table, round_actions
from simulation.discipline import Discipline, Json
from simulation.errors import BadInput
from simulation.kernel import without_dispatch
from simulation.layout import described
from simulation.names import with_article
from simulation.recording import Recording
from simulation.registry import task_of
from simulation.replay import ReplayWriter
from simulation.results import Failure, MatchResult, MatchSpec, Presentation, SeatResult
from simulation.schooling.rules import mode_of
from simulation.seats.base import (
    Briefing,
    ControllerFailure,
    MatchStopped,
    RelayedSeat,
    Seat,
    SeatReport,
    Verdict,
)
from simulation.seats.lagging import LaggingSeat
from simulation.seats.relay import Relay, Rounding
from simulation.seeds import derive_seed
from simulation.world import Outcome, World

if TYPE_CHECKING:
    from simulation.schooling.pupil import PupilSeat


class Observer(Protocol):
    """Follows a match as it is simulated. An exception from here abandons the match."""

    def begin(self, presentation: Presentation) -> None: ...

    def frames(self, frames: NDArray[np.int32]) -> None:
        """The next few frames, from frame 0 on: ticks x rows x channels. The array is reused."""

    def failed(self, failure: Failure) -> None:
        """Told before the first frame that shows it."""


def present(discipline: Discipline, spec: MatchSpec, world: World) -> Presentation:
    return Presentation(
        discipline=discipline.name,
        venue_name=spec.venue.name,
        rules=spec.rules,
        names=spec.names,
        tick_seconds=discipline.tick_seconds,
        frame_rows=world.frame_rows,
        channels=discipline.channels,
        scene=discipline.scene(spec.venue, spec.rules),
    )


def briefing_for(discipline: Discipline, spec: MatchSpec, seat: int) -> Briefing:
    return Briefing(
        discipline.sensors(spec.rules),
        discipline.controls,
        discipline.declarations,
        _controller_seed(spec, seat, 0),
        discipline=discipline.name,
    )


def info_for(
    discipline: Discipline, spec: MatchSpec, seat: int, setup: Json, episode: int = 0
) -> Json:
    """What a controller's `reset` is told. `spec` has all the rules."""
    return {
        "discipline": discipline.name,
        "rules": spec.rules,
        "tick_seconds": discipline.tick_seconds,
        "seats": len(spec.names),
        "seed": _controller_seed(spec, seat, episode),
        **described(discipline.sensors(spec.rules), discipline.controls),
        "episode": episode,
        **discipline.seat_info(spec.venue, spec.rules),
        **setup,
    }


def _controller_seed(spec: MatchSpec, seat: int, episode: int) -> int:
    first = derive_seed(spec.seed, "controller", seat)
    return derive_seed(spec.seed, "controller", seat, episode) if episode else first


def check_seat_count(discipline: Discipline, count: int, rules: Json) -> None:
    if count > 1 and mode_of(rules):
        raise BadInput(f"A learner learns alone, so the match takes 1 controller, not {count}.")
    if count > discipline.max_seats == 1:
        raise BadInput(
            f"{discipline.title} is played alone, so it takes 1 controller, not {count}."
        )
    if not 1 <= count <= discipline.max_seats:
        a_match = with_article(f"{discipline.name} match").capitalize()
        raise BadInput(f"{a_match} takes 1 to {discipline.max_seats} controllers, not {count}.")


def play(
    spec: MatchSpec,
    seats: Sequence[Seat],
    *,
    replay: IO[bytes] | None = None,
    observer: Observer | None = None,
    check: Callable[[], None] = lambda: None,
) -> MatchResult:
    """Play one match, with a seat for each of `spec.names`, and close the seats. An observer sees
    nothing of a learner's lessons, so `check` is called during them, and may raise to end them."""
    reports: dict[int, SeatReport] = {}

    def close(index: int) -> None:
        if index not in reports:
            reports[index] = SeatReport()
            reports[index] = seats[index].close()

    with ExitStack() as stack:
        for index in range(len(seats)):
            stack.callback(close, index)
        discipline = task_of(spec)
        check_seat_count(discipline, len(seats), spec.rules)
        spec = replace(spec, rules=discipline.rules(spec.rules))
        if spec.rules.get("lag"):
            seats = [LaggingSeat(seat, discipline.tick_seconds) for seat in seats]
        pupil = None
        if mode_of(spec.rules):
            seats = [pupil := _pupil(discipline, spec, seats[0], check)]
        table = _Table(discipline, spec, seats, close)
        world = discipline.world(spec.venue, spec.rules, spec.seed, table.setups)

        writer = None
        if replay or observer:
            presentation = present(discipline, spec, world)
            writer = stack.enter_context(ReplayWriter(replay, presentation)) if replay else None
            if observer:
                observer.begin(presentation)
        recording = Recording(
            discipline,
            world,
            on_chunk=writer.add_chunk if writer else None,
            on_batch=observer.frames if observer else None,
            on_failure=observer.failed if observer else None,
        )
        wall_seconds = table.run(world, recording)
        outcomes = world.outcomes()
        if pupil:
            wall_seconds += pupil.wall_seconds
            outcomes = [pupil.lessons.added_to(outcomes[0])]
        digest = recording.finish(lessons_digest=pupil.recording.finish() if pupil else "")

        for index in range(len(seats)):
            close(index)
        result = MatchResult(
            ticks=recording.ticks,
            sim_seconds=recording.sim_seconds,
            wall_seconds=wall_seconds,
            digest=digest,
            results=table.results(world, outcomes, recording, reports),
            was_stopped=not recording.is_over,
        )
        if writer:
            for index, seat in enumerate(seats):
                if isinstance(seat, LaggingSeat):
                    writer.add_late_answers(index, seat.late)
            if pupil:
                writer.add_lessons(pupil.chunks, pupil.recording.ticks)
            writer.finish(spec, discipline.engine_version, table.setups, result)
    return result


def _pupil(
    discipline: Discipline, spec: MatchSpec, seat: Seat, check: Callable[[], None]
) -> "PupilSeat":
    # Imported here, since an ordinary match should not wait for these kernels.
    from simulation.schooling.lessons import lessons_for
    from simulation.schooling.pupil import PupilSeat

    return PupilSeat(seat, lessons_for(discipline, spec), check)


class _Table:
    """The seats of one match, and what each has done wrong."""

    def __init__(
        self,
        discipline: Discipline,
        spec: MatchSpec,
        seats: Sequence[Seat],
        close: Callable[[int], None],
    ) -> None:
        self._discipline = discipline
        self._spec = spec
        self._seats = seats
        self._close = close
        self._failed: dict[int, ControllerFailure] = {}
        self._left_at: dict[int, int] = {}  # the tick, for each seat that no longer acts
        self._controls = control_table(discipline.controls)
        self._clamped_counts = np.zeros((len(seats), len(self._controls)), np.int64)
        self.setups = [self._start(index) for index in range(len(seats))]

    def _start(self, index: int) -> Json:
        discipline, seat = self._discipline, self._seats[index]
        try:
            declared = seat.open(briefing_for(discipline, self._spec, index))
            try:
                setup = discipline.seat_setup(declared)
            except BadInput as error:
                raise ControllerFailure(Verdict.FAILED_TO_START, str(error)) from error
            seat.reset(info_for(discipline, self._spec, index, setup))
        except ControllerFailure as failure:
            self._fail(index, failure)
            return discipline.seat_setup({})
        return setup

    def _fail(self, index: int, failure: ControllerFailure) -> None:
        self._failed[index] = failure
        self._close(index)

    def _retire(self, index: int, failure: ControllerFailure, recording: Recording) -> None:
        self._fail(index, failure)
        recording.fail(Failure(index, recording.ticks, failure.verdict))

    def _begin_episode(self, world: World, recording: Recording) -> None:
        for index in np.flatnonzero(world.active).tolist():
            self._left_at.pop(index, None)
            info = info_for(self._discipline, self._spec, index, self.setups[index], world.episode)
            try:
                self._seats[index].reset(info)
            except ControllerFailure as failure:
                self._retire(index, failure, recording)

    def run(self, world: World, recording: Recording) -> float:
        """Play every tick, and give the wall time that they took."""
        for index, failure in self._failed.items():
            recording.fail(Failure(index, 0, failure.verdict))
        wanted = np.full(self._clamped_counts.shape, np.nan)
        controls, clamped_counts = self._controls, self._clamped_counts
        round_into = without_dispatch(
            round_actions, wanted, controls, recording.next_actions, clamped_counts
        )
        ask_in_turn = self._asking_in_turn(world, recording, wanted)
        # By whose `act` it is, since a seat may be wrapped in one that adds to other methods only.
        actors = [getattr(seat.act, "__self__", None) for seat in self._seats]
        relayed = [actor for actor in actors if isinstance(actor, RelayedSeat)]
        relay = None
        if len(relayed) == len(self._seats):
            relay = Relay(relayed, world, recording, Rounding(wanted, controls, clamped_counts))
        episode = world.episode

        started = time.perf_counter()
        with suppress(MatchStopped):
            while not recording.is_over:
                if world.episode != episode:
                    episode = world.episode
                    if relay:
                        relay.stop()
                    self._begin_episode(world, recording)
                if relay and relay.play():
                    continue
                ask_in_turn()
                round_into(wanted, controls, recording.next_actions, clamped_counts)
                recording.step()
                if relay:
                    relay.resume()
        if relay:
            relay.stop()
        return time.perf_counter() - started

    def _asking_in_turn(
        self, world: World, recording: Recording, wanted: NDArray[np.float64]
    ) -> Callable[[], None]:
        """A function that fills `wanted` for the next tick, by each seat's own `act`."""
        active, nothing = world.active.data, wanted[0].tobytes()
        lanes = [
            (
                index,
                seat.act,
                world.observations[index].data.cast("B"),
                wanted[index].data.cast("B"),
            )
            for index, seat in enumerate(self._seats)
        ]

        def ask_in_turn() -> None:
            tick = recording.ticks
            for index, act, observation, action in lanes:
                if active[index]:
                    try:
                        act(tick, observation, action)
                        continue
                    except ControllerFailure as failure:
                        self._retire(index, failure, recording)
                action[:] = nothing
                self._left_at.setdefault(index, tick)

        return ask_in_turn

    def results(
        self,
        world: World,
        outcomes: Sequence[Outcome],
        recording: Recording,
        reports: dict[int, SeatReport],
    ) -> tuple[SeatResult, ...]:
        failures = {failure.seat: failure for failure in recording.failures}

        def retired_at(index: int, outcome: Outcome) -> int | None:
            if index in failures:
                return failures[index].tick
            is_out = outcome.retired and not world.active[index]
            return self._left_at.get(index, recording.ticks) - 1 if is_out else None

        def warnings(index: int) -> tuple[str, ...]:
            clamped = clampings(self._discipline.controls, self._clamped_counts[index])
            return (*reports[index].warnings, *clamped)

        return tuple(
            SeatResult(
                name=self._spec.names[index],
                outcome=outcome,
                failure=failures.get(index),
                explanation=self._failed[index].explanation if index in failures else "",
                report=replace(reports[index], warnings=warnings(index)),
                retired_at_tick=retired_at(index, outcome),
            )
            for index, outcome in enumerate(outcomes)
        )
