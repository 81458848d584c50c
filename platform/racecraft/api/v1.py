"""The calls under /api/v1/, gathered from their areas."""

from django.views.decorators.http import require_safe

from racecraft.api.access import TokenAuth
from racecraft.api.areas import (
    account,
    baselines,
    catalogue,
    challenges,
    competitions,
    entrants,
    entries,
    exports,
    imports,
    links,
    matches,
    operations,
    people,
    rejudges,
    rivalry,
    roster,
    running,
    shows,
    stages,
    standings,
    teams,
    telemetry,
    trials,
    venues,
)
from racecraft.api.description import DescribedAPI, DocsPage
from racecraft.api.errors import answer_errors
from racecraft.api.parsing import StrictParser
from racecraft.pipeline.limits import CALLS

api = DescribedAPI(
    title="Racecraft",
    version="1",
    description="Enter, run and follow competitions, as the site's pages do.",
    urls_namespace="api",
    auth=TokenAuth(),
    throttle=CALLS,
    parser=StrictParser(),
    docs=DocsPage(),
    docs_decorator=require_safe,
)
answer_errors(api)

for area in (
    entries,
    trials,
    teams,
    challenges,
    standings,
    rivalry,
    matches,
    telemetry,
    catalogue,
    competitions,
    stages,
    venues,
    baselines,
    entrants,
    roster,
    imports,
    links,
    running,
    shows,
    rejudges,
    exports,
    account,
    people,
    operations,
):
    api.add_router("", area.router)
