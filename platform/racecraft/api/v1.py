"""The calls under /api/v1/, gathered from their areas."""

from racecraft.api.access import CALLS, TokenAuth
from racecraft.api.areas import (
    account,
    competitions,
    entrants,
    entries,
    exports,
    matches,
    running,
    stages,
    standings,
    venues,
)
from racecraft.api.description import DescribedAPI, DocsPage
from racecraft.api.errors import answer_errors
from racecraft.api.parsing import StrictParser

api = DescribedAPI(
    title="Racecraft",
    version="1",
    description="Enter, run and follow competitions, as the site's pages do.",
    urls_namespace="api",
    auth=TokenAuth(),
    throttle=CALLS,
    parser=StrictParser(),
    docs=DocsPage(),
)
answer_errors(api)

for area in (
    entries,
    standings,
    matches,
    competitions,
    stages,
    venues,
    entrants,
    running,
    exports,
    account,
):
    api.add_router("", area.router)
