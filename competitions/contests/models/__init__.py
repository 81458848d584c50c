from competitions.contests.models.audit import AuditEvent
from competitions.contests.models.competition import Competition, Venue, new_secret
from competitions.contests.models.entrant import Entrant, Membership
from competitions.contests.models.stage import AnyPlaying, Playing, Rejudge, Stage

__all__ = [
    "AnyPlaying",
    "AuditEvent",
    "Competition",
    "Entrant",
    "Membership",
    "Playing",
    "Rejudge",
    "Stage",
    "Venue",
    "new_secret",
]
