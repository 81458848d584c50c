"""The work of the whole site, for those who may create competitions."""

from racecraft.api.access import SignedRequest
from racecraft.api.calls import Area
from racecraft.monitoring.overview import Overview, overview_for

router = Area("Operations")


@router.get("/operations", response=Overview)
def get_operations(request: SignedRequest) -> object:
    """Workers, the queue, the last hour by the minute, and recent faults. For organizers.

    A fault names its match only in a competition that you manage. `queue` and `minutes` are null
    while you take part in somebody else's frozen competition, and `minutes` also while a show
    holds results in one of yours.
    """
    return overview_for(request.auth)
