from django.db import models
from django.urls import reverse
from django.utils import timezone

from competitions.contests.models import Competition, Entrant, Rejudge, Stage, Venue
from competitions.entries.models import Entry


class Match(models.Model):
    """One job for a worker. Pages read it through `selectors`, which leave out what is hidden."""

    class Kind(models.TextChoices):
        CHECK = "check"
        PRACTICE = "practice"
        TRIAL = "trial"  # of code that is not a version; for its team alone
        EXHIBITION = "exhibition"
        CHALLENGE = "challenge"
        RANKED = "ranked"
        REJUDGE = "rejudge"  # for organizers alone; it becomes ranked if its rejudge is applied

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"  # a worker holds its lease
        FINISHED = "finished"  # it has a result, however its controllers fared
        PLATFORM_FAULT = "platform_fault"  # we failed too often; an organizer may retry it
        CANCELLED = "cancelled"  # it will never be played

    class Priority(models.IntegerChoices):
        CHECK = 0
        AWAITED = 1  # somebody is about to watch it
        RANKED = 2
        PRACTICE = 3
        BASELINE_PRACTICE = 4

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="matches")
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="matches")
    # A stage holds only the matches that count. This is where one that was set aside came from.
    former_stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="+")
    edition = models.PositiveIntegerField(default=1)  # its stage's, while it counted
    rejudge = models.ForeignKey(Rejudge, models.CASCADE, null=True, related_name="matches")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=100)  # names it in its plan, so that none is planned twice
    venue = models.ForeignKey(Venue, models.RESTRICT, related_name="matches")
    place = models.PositiveSmallIntegerField(default=0)  # of its venue, among its stage's
    round = models.PositiveIntegerField(default=0)  # in a stage that is planned by rounds
    repeat = models.PositiveSmallIntegerField(default=0)
    seed = models.BigIntegerField()
    rules = models.JSONField()
    # A sample that takes the seat after the entry's. It has no seat or result of its own here.
    opponent = models.CharField(max_length=40, blank=True)
    is_aired = models.BooleanField(default=False)  # its frames go to the live log

    priority = models.PositiveSmallIntegerField(choices=Priority)
    # The team that asked for it. None for a match that the competition asked for.
    team = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    turn = models.PositiveBigIntegerField(default=0)  # its order within its priority
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED)
    is_paused = models.BooleanField(default=False)  # no worker may claim it
    attempt = models.PositiveIntegerField(default=0)  # rises with each claim: it is the lease
    faults = models.PositiveSmallIntegerField(default=0)
    note = models.TextField(blank=True)  # why it waits or failed, in our words alone
    worker = models.CharField(max_length=100, blank=True)
    available_at = models.DateTimeField(default=timezone.now)
    lease_expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(name="one_match_per_key", fields=["competition", "key"])
        ]
        indexes = [
            models.Index(name="match_state", fields=["state", "id"]),
            models.Index(
                name="match_queue",
                fields=["state", "priority", "turn", "id"],
                condition=models.Q(is_paused=False),
            ),
            models.Index(name="match_turns", fields=["competition", "team", "priority", "turn"]),
            models.Index(name="match_progress", fields=["stage", "state"]),
            models.Index(name="match_states", fields=["competition", "state"]),
            models.Index(
                name="rejudge_progress",
                fields=["rejudge", "state"],
                condition=models.Q(rejudge__isnull=False),
            ),
            models.Index(
                name="match_list",
                fields=["competition", "id", "kind", "finished_at", "stage", "venue"],
            ),
            models.Index(
                name="match_ghosts",
                fields=[
                    "competition",
                    "venue",
                    "state",
                    "id",
                    "kind",
                    "finished_at",
                    "stage",
                    "repeat",
                ],
            ),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])


PRIVATE_KINDS = frozenset({Match.Kind.CHECK, Match.Kind.TRIAL, Match.Kind.REJUDGE})
PENDING = [Match.State.QUEUED, Match.State.RUNNING]  # workers will finish these unasked
UNFINISHED = [*PENDING, Match.State.PLATFORM_FAULT]


class MatchSeat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()  # from 0, in starting order
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    # It failed in a way that may have been our fault, and the match was played again.
    had_second_chance = models.BooleanField(default=False)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_index", fields=["match", "index"])
        ]
        indexes = [models.Index(name="second_seats", fields=["match"], condition=models.Q(index=1))]

    def __str__(self) -> str:
        return f"Seat {self.index} of match {self.match_id}"


class Result(models.Model):
    """How a match came out. A rejudge plays a copy of the match, so the old result stays."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    attempt = models.PositiveIntegerField()
    worker = models.CharField(max_length=100, blank=True)
    engine_version = models.PositiveIntegerField()
    versions = models.JSONField(default=dict)  # of the worker's Racecraft, Python and NumPy
    digest = models.CharField(max_length=64)
    ticks = models.PositiveIntegerField()
    sim_seconds = models.FloatField()
    wall_seconds = models.FloatField()
    replay = models.CharField(max_length=200)  # its name in `default_storage`; empty once expired
    # When the replay was last stored, opened or found in use. None if it is not to expire.
    replay_wanted_at = models.DateTimeField(null=True, default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_result_per_match", fields=["match"])]
        indexes = [
            models.Index(name="replay_expiry", fields=["replay_wanted_at"]),
            models.Index(name="expired_replays", fields=["match"], condition=models.Q(replay="")),
        ]

    def __str__(self) -> str:
        return f"Result of match {self.match_id}, attempt {self.attempt}"


class SeatResult(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="seats")
    seat = models.ForeignKey(MatchSeat, models.CASCADE, related_name="results")
    status = models.CharField(max_length=20)
    verdict = models.CharField(max_length=200, blank=True)  # in our words alone
    failed_at_tick = models.PositiveIntegerField(null=True)  # or the rules retired it
    score = models.FloatField()
    position = models.PositiveSmallIntegerField()
    finished = models.BooleanField()
    measures = models.JSONField()
    # The rest is private to the team and the organizers.
    detail = models.TextField(blank=True)
    output = models.TextField(blank=True)
    cpu_seconds = models.FloatField(null=True)
    typical_tick_seconds = models.FloatField(null=True)
    worst_tick_seconds = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_result_per_seat", fields=["result", "seat"])
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in result {self.result_id}"


class TickOutput(models.Model):
    """What a seat printed, by tick. It may take megabytes, so lists of results do not load it."""

    seat_result = models.OneToOneField(SeatResult, models.CASCADE, related_name="+")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Output of seat result {self.seat_result_id}"


class Worker(models.Model):
    """A process that plays matches. It reports in every few seconds, whether idle or busy."""

    name = models.CharField(max_length=100, unique=True)
    engines = models.JSONField()  # each discipline's engine version
    versions = models.JSONField()  # of its Racecraft, Python and NumPy
    only_checks = models.BooleanField(default=False)
    is_starting = models.BooleanField(default=False, db_default=False)  # and claims nothing yet
    last_seen = models.DateTimeField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Engine(models.Model):
    """The version of a discipline's engine that the site has, and that a worker must have."""

    discipline = models.CharField(max_length=40, unique=True)
    version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.discipline} {self.version}"


class Fault(models.Model):
    """An attempt that failed through no entrant's doing. Only the latest are kept."""

    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    attempt = models.PositiveIntegerField()
    worker = models.CharField(max_length=100)
    reason = models.TextField()  # in our words alone
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Fault of match {self.match_id}, attempt {self.attempt}"


class Tally(models.Model):
    """What one process recorded in one minute, so that no two wait for the same row.

    The sums over all rows never fall, whatever becomes of the matches.
    """

    minute = models.DateTimeField()
    worker = models.CharField(max_length=100)
    matches = models.PositiveBigIntegerField(default=0)  # that it finished
    seconds = models.FloatField(default=0)  # from their first ticks to their last
    faults = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_tally_per_minute", fields=["minute", "worker"])
        ]

    def __str__(self) -> str:
        return f"{self.worker} at {self.minute}"
