"""One chaos run on one size. `__main__` starts it as the first process of its namespaces."""

import os
import sys
import time
from pathlib import Path

import django
from django.conf import settings

from tests.chaos.sites import LargeSite, SmallSite


def run(folder, size, seed, count, within_s, *only):
    assert os.getpid() == 1, "It kills processes and mounts disks. Start it with `make chaos`."
    began = time.monotonic()
    print(f"Chaos on the {size} size, seed {seed}. Follow it in {folder}/faults.log\n", flush=True)
    with {"small": SmallSite, "large": LargeSite}[size](Path(folder)) as site:
        site.start()
        os.environ["DJANGO_SETTINGS_MODULE"] = "racecraft.settings"
        # Without a pool, the run sees at once that the database has gone or is back.
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
        django.setup()
        from tests.chaos import checks
        from tests.chaos.director import Director, deal

        director = Director(site, int(seed), int(within_s))
        director.run(deal(size, int(seed), int(count), only))
        print(*director.figures(), sep="\n")
        problems = director.problems
        if not director.has_broken:
            problems += [f"{each.command} stopped badly." for each in site.launchers if each.stop()]
            problems += checks.left_folders(site.disk.path)
            problems += checks.left_processes(site.processes())
        verdict = "Failed" if problems else "Passed"
        print(
            "", *problems, f"{verdict} in {time.monotonic() - began:.0f} s.\n", sep="\n", flush=True
        )
        # All that is left ends with this process.
        os._exit(bool(problems))


if __name__ == "__main__":
    run(*sys.argv[1:])
