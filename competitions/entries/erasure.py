"""Erases the code of a team whose last member deletes their account.

The entries' rows stay, so that every match and replay still opens.
"""

import hashlib

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from competitions.contests.deletion import delete_files_of
from competitions.contests.models import Entrant
from competitions.entries.models import Entry
from competitions.files.discarding import discard
from competitions.matches.models import Match, MatchSeat, SeatResult, TickOutput
from competitions.matches.withdrawal import cancel_unfinished
from simulation.entry import model
from simulation.entry.archive import to_zip

ERASED = "This code was erased when its author deleted their account."


def needed_entries(team: Entrant) -> QuerySet[Entry]:
    """The versions that a ranked stage has raced or will race. A rejudge runs their code again."""
    ranked = MatchSeat.objects.filter(entry__entrant=team, match__kind=Match.Kind.RANKED)
    fields = team.competition.stages.values_list("field", flat=True)
    return team.entries.filter(
        Q(is_pinned=True)
        | Q(pk__in=ranked.values("entry"))
        | Q(pk__in={pk for field in fields for pk in field})
    )


def delete_trials(trials: QuerySet[Entry]) -> None:
    """With their matches and files, to which nothing leads. Call under the competition's lock."""
    if ids := list(trials.values_list("pk", flat=True)):
        entries = Entry.trials.filter(pk__in=ids)
        matches = Match.objects.filter(
            pk__in=MatchSeat.objects.filter(entry__in=ids).values("match")
        )
        delete_files_of(entries, matches)
        matches.delete()
        entries.delete()


def erase_code(team: Entrant) -> None:
    """All but the needed versions, with what they printed. Call under the competition's lock."""
    delete_trials(Entry.trials.filter(entrant=team))
    entries = team.entries.exclude(pk__in=list(needed_entries(team).values_list("pk", flat=True)))
    files = {name for names in entries.values_list("archive", "build") for name in names if name}
    if not files:
        return
    cancel_unfinished(Match.objects.filter(seats__entry__in=entries))
    SeatResult.objects.filter(seat__entry__in=entries).update(detail="", output="")
    TickOutput.objects.filter(seat_result__seat__entry__in=entries).delete()
    notice = to_zip(model.Entry({"controller.py": f"# {ERASED}\n".encode()}))
    entries.update(
        status=Entry.Status.REJECTED,
        detail=ERASED,
        filename="erased",
        sha256=hashlib.sha256(notice).hexdigest(),
        archive=default_storage.save(f"entries/erased/{team.pk}.zip", ContentFile(notice)),
        build="",
        class_name="",
        class_choices=[],
        is_chosen=False,
        practice_score=None,
    )
    discard(files)
