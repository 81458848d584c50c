"""Deals the faults, lets them overlap, and keeps the figures."""

import random
import threading
import time
import traceback
from collections import defaultdict
from statistics import median

from django import db
from django.db.models import Count, Max, Sum

from competitions.matches.models import Match
from tests.chaos import checks, faults
from tests.chaos.load import Load, patiently
from tests.chaos.watch import Watch, playing

CALM_S = 5  # no recovery has been going on for longer
MOST_MISSES = 10  # faults that find nothing to strike, and are dealt again
LOOK_AHEAD = 8  # a fault may pass this many that have to wait


def deal(size, seed, count, only=()):
    """Every kind once, and more of them by their shares."""
    kinds = [name for name in only or faults.KINDS if size in faults.KINDS[name].sizes]
    shares = [faults.KINDS[name].share for name in kinds]
    dealer = random.Random(seed)
    deck = kinds + dealer.choices(kinds, shares, k=max(count - len(kinds), 0))
    dealer.shuffle(deck)
    return deck


class Strike:
    """One fault. Its function reaches the run through this."""

    matches, patiently = Match.objects, staticmethod(patiently)

    def __init__(self, director, name):
        self._director, self.name = director, name
        self.site, self.load, self.watch = director.site, director.load, director.watch
        self.spawn, self.random = director.spawn, random.Random(director.random.random())
        self.needs = set(faults.KINDS[name].needs) - {"calm"}
        self._seconds = 0.0

    def run(self):
        try:
            self._director.note(f"{self.name} begins")
            also = faults.KINDS[self.name].strike(self)
            self.await_recovery(also)
            self._director.resumed[self.name].append(self._seconds)
        except faults.NoTarget:
            self._director.deal_again(self.name)
        finally:
            self.needs = set()

    def await_recovery(self, also=None, holding=None):
        recovery = self.watch.time_recovery(also or (lambda: True), holding)
        self._director.note(f"{self.name} is timed from now")
        within_s = self._director.within_s
        if not recovery.is_done.wait(within_s):
            self._director.problems.append(
                f"{within_s} s after {self.name}, work still waited for {recovery.missing}."
            )
            assert recovery.is_done.wait(within_s), f"Work never resumed after {self.name}."
        self._director.note(f"{self.name}: work resumed after {recovery.seconds:.1f} s")
        self._seconds = max(self._seconds, recovery.seconds)


class Director:
    def __init__(self, site, seed, within_s):
        self.site, self.random, self.within_s = site, random.Random(seed), within_s
        self.load = Load(site, seed)
        self.watch = Watch(site, self.load)
        self.problems, self.resumed = [], defaultdict(list)
        self.has_broken = False

    def note(self, text):
        with (self.site.logs / "faults.log").open("a") as log:
            print(time.strftime("%F %T", time.gmtime()), text, file=log)

    def spawn(self, job):
        def guarded():
            try:
                job()
            except Exception:
                self.problems.append(traceback.format_exc())
                self.has_broken = True
            finally:
                db.connection.close()

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def deal_again(self, name):
        self.note(f"{name} found no target")
        self._misses += 1
        assert self._misses <= MOST_MISSES, f"{name} finds no target."
        self._deck.append(name)

    def run(self, deck):
        self._deck, self._misses = list(deck), 0
        self.load.hold_cup(checks.UNDISTURBED)
        # Two cups at a time, so that there is work while one of them is between its steps.
        jobs = [self.load.keep_uploading, *[self.load.keep_holding_cups] * 2]
        background = [self.spawn(job) for job in [*jobs, self.watch.keep_looking]]
        self._strike(self._deck)
        self.load.is_over.set()
        self._join(background)
        if not self.has_broken:
            self._check()

    def _join(self, threads):
        while any(thread.is_alive() for thread in threads) and not self.has_broken:
            time.sleep(0.1)

    def _strike(self, deck):
        strikes, threads, struck_at = [], [], time.monotonic()
        while (any(each.is_alive() for each in threads) or deck) and not self.has_broken:
            time.sleep(self.random.uniform(0.3, 1.2))
            assert time.monotonic() - struck_at < 6 * self.within_s, "No work is going on."
            if not any(each.pid not in self.watch.held for each in playing()):
                continue
            taken = set().union(*(strike.needs for strike in strikes))
            taken |= {"calm"} if self.watch.longest_wait() > CALM_S else set()
            free = [name for name in deck[:LOOK_AHEAD] if not faults.KINDS[name].needs & taken]
            if free:
                deck.remove(free[0])
                struck_at = time.monotonic()
                strikes.append(Strike(self, free[0]))
                threads.append(self.spawn(strikes[-1].run))

    def _check(self):
        unfinished = Match.objects.exclude(state=Match.State.FINISHED)
        deadline = time.monotonic() + self.within_s
        while unfinished.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
        self.problems += [
            *checks.stored_damage(self.load.acknowledged),
            *checks.deaf_workers(self.site),
            *checks.changed_standings(self.load.standings),
        ]

    def figures(self):
        every = [seconds for times in self.resumed.values() for seconds in times]
        yield f"{'Fault':<46}{'Count':>6}{'Median s':>10}{'Worst s':>9}"
        for name, times in [*sorted(self.resumed.items()), ("all", every)]:
            if times:
                yield f"{name:<46}{len(times):>6}{median(times):>10.1f}{max(times):>9.1f}"
        sums = patiently(
            lambda: Match.objects.aggregate(
                matches=Count("pk"), attempts=Sum("attempt"), worst=Max("faults")
            )
        )
        counts = {
            "matches": sums["matches"],
            "attempts that were played again": sums["attempts"] - sums["matches"],
            "most faults counted against one match": sums["worst"],
            "cups compared with the undisturbed one": len(self.load.standings) - 1,
            "uploads acknowledged": len(self.load.acknowledged),
            **self.load.tally,
        }
        yield ""
        for name, number in counts.items():
            yield f"{name:<46}{number:>6}"
