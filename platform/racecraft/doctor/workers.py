from django.conf import settings

from competitions.matches import leases, presence
from competitions.matches.queue import worker_views
from racecraft.configuration.datafolder import DataFolder
from racecraft.doctor.findings import Finding
from racecraft.doctor.surroundings import refused
from racecraft.startup import membership
from simulation.names import counted

_SAME_VERSION = "Install the same version of Racecraft on every machine, and restart them all."


def check_sharing() -> Finding:
    if problem := membership.problem_here(DataFolder(settings.DATA_DIR)):
        return refused(problem)
    if other := sorted(presence.mismatched_disciplines(presence.engines())):
        detail = f"This machine's engine is not the site's for {', '.join(other)}."
        return Finding("failed", detail, _SAME_VERSION)
    return Finding("ok", "This machine has the site's files, broker and engines.")


def check_workers() -> Finding:
    workers = [worker for worker in worker_views() if not worker.only_checks]
    if not workers:
        mend = "Start `racecraft up` or `racecraft worker`. If one runs, read its log."
        if waiting := leases.claimable().count():
            return Finding("failed", f"None is alive for {counted(waiting, 'queued match')}.", mend)
        return Finding("warning", "None is alive. No match is waiting.", mend)
    if other := [worker.name for worker in workers if worker.mismatched]:
        return Finding("failed", f"Not of the site's engine: {', '.join(other)}.", _SAME_VERSION)
    return Finding("ok", f"{counted(len(workers), 'worker')} alive, with the site's engines.")
