from datetime import timedelta

from django.utils import timezone

from competitions.matches import leases
from competitions.matches.models import Match


def fail_next(reason="its worker stopped answering"):
    """Give the id of the match that failed, which may be claimed again at once."""
    lease = leases.claim()
    leases.record_fault(lease.held, reason)
    Match.objects.update(available_at=timezone.now() - timedelta(seconds=1))
    return lease.match_id
