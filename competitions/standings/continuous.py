"""The tables of practice and of ladders, as they stand."""

from django.db.models import Exists, OuterRef

from competitions.contests.models import Stage
from competitions.entries.counting import counting_entries
from competitions.entries.models import Entry
from competitions.matches.models import UNFINISHED, MatchSeat
from competitions.standings.scoring import placings, runs_in
from simulation.scoring.placings import Placing


def table_so_far(stage: Stage) -> list[Placing]:
    """A ladder's is stored after each round. Practice is ranked now, which is slow: it has the
    version of each team that would count among those that have played it all."""
    if stage.is_ranked:
        return stage.placings
    seats = MatchSeat.objects.filter(entry=OuterRef("pk"), match__stage=stage)
    to_play = seats.filter(match__state__in=UNFINISHED)
    practised = Entry.objects.filter(Exists(seats), ~Exists(to_play))
    counting = counting_entries(stage.competition, among=practised)
    field = list(counting.order_by("pk").values_list("pk", flat=True))
    return placings(stage, field, runs_in(stage.matches.all(), field))
