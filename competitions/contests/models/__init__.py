from competitions.contests.models.audit import AuditEvent
from competitions.contests.models.competition import Competition, Venue, new_secret
from competitions.contests.models.entrant import Entrant, Membership
from competitions.contests.models.stage import STAGE_BULK, AnyPlaying, Rejudge, Stage

__all__ = [
    "STAGE_BULK",
    "AnyPlaying",
    "AuditEvent",
    "Competition",
    "Entrant",
    "Membership",
    "Rejudge",
    "Stage",
    "Venue",
    "new_secret",
]
