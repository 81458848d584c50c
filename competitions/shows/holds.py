"""What a show keeps back, from everybody, from the moment of queueing until the flag.

Organizers are no exception: the projector is signed in as one.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from competitions.contests.models import STAGE_BULK, Competition, Rejudge, Stage
from competitions.matches.models import Match
from competitions.shows.models import Item, Show, flagged

HELD = "These results are held for a show. They appear after its flag, or when it ends."


@dataclass(frozen=True)
class Hold:
    """That of one competition. It is false if nothing is queued."""

    items: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.items)

    @property
    def first_stage(self) -> Stage | None:
        """The earliest ranked one with a result to come. All later ones depend on it."""
        ranked = (item.stage for item in self.items if item.stage and item.stage.is_ranked)
        return min(ranked, key=lambda stage: stage.index, default=None)

    def covers(self, stage: Stage) -> bool:
        """Its table or its bracket would give a result away."""
        if not stage.is_ranked:
            return any(item.stage_id == stage.pk for item in self.items)
        return bool(self.first_stage and self.first_stage.index <= stage.index)

    @property
    def covers_board(self) -> bool:
        """The competition's standings would, since they take in each stage as it finishes."""
        return bool(self.first_stage and self.first_stage.finished_at)

    @property
    def publications_since(self) -> datetime | None:
        """Those made since then would. An earlier playing of a stage had the same seeds."""
        if not (stage := self.first_stage):
            return None
        if stage.edition == 1:
            return stage.finished_at
        earlier = Match.objects.filter(former_stage=stage).values_list("created_at", flat=True)
        return earlier.first() or stage.finished_at

    @property
    def matches(self) -> Q:
        """Those queued, those whose field they decide, and other playings of the same.

        Each match of a long list is put to this test, so it has no part that cannot apply.
        """
        held = Q(pk__in=[item.match_id for item in self.items if item.match_id])
        for item in self.items:
            if item.is_whole_stage:
                held |= Q(stage=item.stage_id)
            elif item.stage and item.place is not None:
                held |= Q(stage=item.stage_id, venue__in=item.stage.venue_ids[item.place :][:1])
        if first := self.first_stage:
            held |= self._depending_on(first)
        if self and self.items[0].show.has_started:
            held &= ~Q(pk__in=flagged(show=self.items[0].show_id))
        return held

    def _depending_on(self, first: Stage) -> Q:
        stages = Stage.objects.filter(competition=first.competition_id, index__gte=first.index)
        rows = stages.values_list("pk", "edition", "rejudges", "rejudges__state")
        held = Q(stage__in={pk for pk, *_ in rows} - {first.pk})
        # By id, so that a list of 100,000 matches can still be read from its index alone.
        if replayed := {pk for pk, edition, *_ in rows if edition > 1}:
            held |= _among(former_stage__in=replayed)
        if dropped := {pk for *_, pk, state in rows if state == Rejudge.State.DROPPED}:
            held |= _among(rejudge__in=dropped)
        if first.kind.is_by_rounds:
            rounds = (item.round for item in self.items if item.stage_id == first.pk)
            held |= _among(stage=first, round__gt=min(rounds))
        return held


def holds_in(competitions: QuerySet[Competition] | list[int]) -> dict[int, Hold]:
    """By the competition's id. Nearly always no show is open, which one plain query tells."""
    if not (shows := Show.objects.open().filter(competition__in=competitions).in_bulk()):
        return {}
    queues = defaultdict(list)
    for item in Item.objects.filter(show__in=shows).select_related("stage").defer(*STAGE_BULK):
        item.show = shows[item.show_id]
        queues[item.show.competition_id].append(item)
    return {pk: Hold(tuple(queue)) for pk, queue in queues.items()}


def hold_on(competition: Competition) -> Hold:
    return holds_in([competition.pk]).get(competition.pk, Hold())


def is_practice_held() -> Q:
    """As a filter of entries: the practice score of each rests on a run that is held."""
    items = Item.objects.filter(show__in=Show.objects.open(), match__kind=Match.Kind.PRACTICE)
    return Q(pk__in=items.values("match__seats__entry"))


def _among(**filters: object) -> Q:
    return Q(pk__in=Match.objects.filter(**filters).values("pk"))
