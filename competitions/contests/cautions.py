"""What an organizer may not have meant about a stage, although it is allowed."""

from competitions.contests.fields import takes_newcomers
from competitions.contests.models import Stage
from competitions.matches.limits import ADJUSTABLE, limits_of, practice_limits
from simulation.registry import get_discipline


def cautions(stage: Stage) -> list[str]:
    if stage.state != Stage.State.WAITING:
        return []
    competition, said = stage.competition, []
    sensors = get_discipline(competition.discipline).sensors
    if sensors(stage.spec.rules) != sensors(competition.practice_rules):
        said.append("Its sensors are not practice's, so a version that passed its check may fail.")
    own, checked = limits_of(stage.spec), practice_limits(competition)
    if any(getattr(own, limit.name) < getattr(checked, limit.name) for limit in ADJUSTABLE):
        said.append("Its limits are tighter than practice's, under which uploads are checked.")
    if stage.starts_at and not competition.is_closed and not takes_newcomers(stage):
        if not competition.closes_at:
            said.append("Entries have no closing time, so it will wait until you close them.")
        elif stage.starts_at < competition.closes_at:
            said.append("Its start time is before the closing time, so it will wait for that.")
    return said
