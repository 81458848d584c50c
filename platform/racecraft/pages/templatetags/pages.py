"""Small pieces of wording and arithmetic that templates cannot do themselves."""

from dataclasses import dataclass

from django import template
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from competitions.contests.models import Competition, Stage
from competitions.contests.prose import rendered
from competitions.contests.zones import written, zone_label
from competitions.matches.limits import ADJUSTABLE, limits_of, practice_limits
from competitions.matches.selectors import MatchView, SeatView
from competitions.standings.tables import Standings
from racecraft.pages import measures
from simulation.discipline import Discipline
from simulation.names import counted, plural
from simulation.scoring.runs import FINISH_TIME

register = template.Library()
register.filter(measures.clock)
register.filter(measures.figure)
register.filter("in_zone", written)
register.filter(zone_label)
register.filter(counted)
register.filter(plural)


@dataclass(frozen=True)
class Badge:
    label: str
    tone: str = ""


@register.filter
def state_badges(competition: Competition) -> list[Badge]:
    if not competition.is_closed and not competition.has_opened:
        return [Badge("Opens soon")]
    if not competition.is_closed:
        return [Badge("Open for entries", "good")]
    states = {stage.state for stage in competition.stages.all()}
    if Stage.State.RUNNING in states:
        state = Badge("Under way", "busy")
    elif Stage.State.PAUSED in states:
        state = Badge("Paused", "warn")
    else:
        is_over = Stage.State.FINISHED in states and Stage.State.WAITING not in states
        state = Badge("Finished" if is_over else "Entries closed")
    return [state, Badge("Practice open", "good")] if competition.takes_uploads else [state]


@register.filter
def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(rendered(text))


@register.filter
def score(value: float) -> str:
    """Small scores are points or ranks, and need no zeros. Large ones line up in columns."""
    if abs(value) >= 100:
        return f"{value:,.1f}"
    return measures.figure(value, 4 if abs(value) < 0.1 else 2)


@register.filter
def result(seat: SeatView, match: MatchView) -> str:
    """Of a solo run. All who finish their laps have the same score, so their time says more."""
    if time := seat.measures.get(FINISH_TIME):
        return measures.clock(time)
    return "" if seat.score is None else f"{score(seat.score)}\N{NBSP}{match.task.score_unit}"


@register.filter
def spread(low: float, high: float) -> str:
    ends = score(low), score(high)
    return "no spread" if ends[0] == ends[1] else " to ".join(ends)


@register.filter
def milliseconds(seconds: float) -> str:
    return measures.figure(seconds * 1000, 3)


@register.filter
def duration(seconds: float) -> str:
    """As loosely as an estimate deserves."""
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return f"about {counted(round(seconds / length), unit)}"
    return f"about {5 * round(seconds / 5)} seconds" if seconds >= 5 else "a few seconds"


@register.filter
def age(seconds: float) -> str:
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit}"
    return f"{seconds:.0f} s"


@register.filter
def own_limits(stage: Stage) -> list[str]:
    """A sentence for each that is not as in practice."""
    own, practice = limits_of(stage.spec), practice_limits(stage.competition)
    return [
        f"{limit.label}: {limit.shown(getattr(own, limit.name))}."
        for limit in ADJUSTABLE
        if getattr(own, limit.name) != getattr(practice, limit.name)
    ]


@register.filter
def size(byte_count: int) -> str:
    return filesizeformat(byte_count).replace(".0", "")


@register.simple_tag
def matches_behind(competition: Competition, standings: Standings) -> str:
    """The address of the matches that these standings were made from."""
    query = {"stage": standings.stage_key, "edition": str(standings.edition)}
    return reverse("matches", args=[competition.slug], query=query)


@register.filter
def featured_seat(match: MatchView, entrant_id: int | None) -> SeatView | None:
    """The given entrant's, else the only one, else the winner's if there is one."""
    if entrant_id:
        return next(seat for seat in match.seats if seat.entrant_id == entrant_id)
    first = [seat for seat in match.seats if len(match.seats) == 1 or seat.position == 1]
    return first[0] if len(first) == 1 else None


@register.simple_tag
def discipline_guide(discipline: Discipline, topic: str, **context: object) -> str:
    """A discipline's own words on a topic. It needs none to have working pages."""
    try:
        return render_to_string(f"pages/guides/{discipline.name}/{topic}.html", context)
    except template.TemplateDoesNotExist:
        return ""
