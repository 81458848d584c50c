"""What an organizer may not have meant about a stage, although it is allowed."""

from competitions.contests.fields import takes_newcomers
from competitions.contests.models import Stage
from competitions.matches.limits import ADJUSTABLE, limits_of, practice_limits
from simulation.schooling.rules import mode_of


def cautions(stage: Stage) -> list[str]:
    if stage.started_at:
        return []
    competition = stage.competition
    practice = competition.practice
    said = stage.task.doubts_about(stage.spec.rules)
    if mode_of(stage.spec.rules) != mode_of(practice.spec.rules):
        said.append(
            "It does not learn as practice does, so a version that passed its check may fail."
        )
    elif stage.task.sensors(stage.spec.rules) != practice.task.sensors(practice.spec.rules):
        said.append("Its sensors are not practice's, so a version that passed its check may fail.")
    own, checked = limits_of(stage.spec), practice_limits(competition)
    if any(getattr(own, limit.name) < getattr(checked, limit.name) for limit in ADJUSTABLE):
        said.append("Its limits are tighter than practice's, under which uploads are checked.")
    if takes_newcomers(stage):
        if not stage.starts_at:
            said.append("It starts by itself once a team is ready, and then cannot be edited.")
    elif stage.starts_at and not competition.is_closed:
        if not competition.closes_at:
            said.append("Entries have no closing time, so it will wait until you close them.")
        elif stage.starts_at < competition.closes_at:
            said.append("Its start time is before the closing time, so it will wait for that.")
    return said
