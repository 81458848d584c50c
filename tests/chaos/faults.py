"""Each kind of fault. Its function returns when the fault is over, and gives a test of whether the
processes are again as they should be, if it has touched them."""

import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil
from django import db

from competitions.contests.locks import locked
from competitions.contests.models import Competition
from racecraft.launcher.children import holds_a_write_lock
from tests.chaos.sites import WEB, WORKER, children_of, is_alive
from tests.chaos.watch import playing
from tests.site_process import wait_for

BOTH = ("small", "large")


@dataclass(frozen=True)
class Kind:
    strike: Callable
    share: int  # how often it is drawn
    sizes: tuple[str, ...]
    # Two that need the same thing do not overlap, recovery included. One that needs "calm" waits
    # while any recovery is taking long, so that each is timed mostly for its own effect.
    needs: frozenset[str]


KINDS = {}


def kind(share, needs="", sizes=BOTH):
    def register(strike):
        KINDS[strike.__name__] = Kind(strike, share, sizes, frozenset(needs.split()))
        return strike

    return register


class NoTarget(Exception):
    """Nothing has been struck."""


def aim(find, every=0.03):
    """The first true value that `find` gives, while processes come and go under it."""

    def once():
        with suppress(psutil.NoSuchProcess):
            return find()

    try:
        return wait_for(once, 30, every)
    except TimeoutError:
        raise NoTarget from None


def busy_workers(run, wanted=lambda each: True):
    """Each with its match, in a random order. They may be check workers."""
    found = sorted(filter(wanted, playing()), key=lambda each: each.match)
    run.random.shuffle(found)
    for each in found:
        with suppress(psutil.NoSuchProcess):
            if each.pid not in run.watch.held and is_alive(worker := psutil.Process(each.pid)):
                yield worker, each


def sandbox_of(worker):
    """Its fork servers, their keepers and their controllers."""
    servers = children_of([worker], "sandbox.server")
    keepers = children_of(servers)
    return servers, keepers, children_of(keepers)


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def replaced(run, processes):
    def are_replaced():
        site = run.site
        counts = len(site.children(WORKER)), len(site.children(WEB))
        return counts == (site.workers, site.webs) and not any(map(is_alive, processes))

    return are_replaced


def kill_in_sandbox(run, layer, wanted=lambda each: True):
    def hit():
        for worker, match in busy_workers(run, wanted):
            sandbox = sandbox_of(worker)
            if sandbox[-1]:
                victim = run.random.choice(sandbox[layer])
                family = victim.children() if layer else []
                victim.kill()
                return match, [victim, *family]
        return None

    match, victims = aim(hit)
    return match, lambda: not any(map(is_alive, victims))


@kind(10)
def kill_controller_in_check(run):
    return kill_in_sandbox(run, 2, lambda each: each.kind == "check")[1]


@kind(10)
def kill_controller_in_practice(run):
    return kill_in_sandbox(run, 2, lambda each: each.kind == "practice")[1]


@kind(18, "ranked")
def kill_controller_in_ranked_match(run):
    return kill_in_sandbox(run, 2, lambda each: each.kind == "ranked")[1]


@kind(3, "ranked")
def kill_controllers_in_three_tries_of_one_match(run):
    def hit_thrice():
        first, _ = kill_in_sandbox(run, 2, lambda each: each.kind == "ranked")
        unfinished = run.matches.filter(pk=first.match).exclude(state="finished")
        tries = {first.attempt}
        while len(tries) < 3 and run.patiently(lambda: [unfinished.exists()])[0]:
            time.sleep(0.1)
            for worker, again in busy_workers(run, lambda each: each.match == first.match):
                if again.attempt not in tries and (controllers := sandbox_of(worker)[-1]):
                    kill(controllers)
                    tries.add(again.attempt)
        return len(tries) == 3

    aim(hit_thrice)


@kind(20)
def kill_keeper(run):
    return kill_in_sandbox(run, 1)[1]


@kind(16)
def kill_fork_server(run):
    return kill_in_sandbox(run, 0)[1]


def a_worker_at_work(run):
    def find():
        regular = run.site.children(WORKER)
        return next((worker for worker, _ in busy_workers(run) if worker in regular), None)

    return aim(find)


@kind(16, "calm worker")
def kill_worker(run):
    worker = a_worker_at_work(run)
    family = worker.children(recursive=True)
    kill([worker])
    return replaced(run, [worker, *family])


@kind(6, "calm worker")
def kill_worker_with_its_sandbox(run):
    """Nothing is left that could clear the sandbox's folder."""
    worker = a_worker_at_work(run)
    worker.suspend()
    family = [*worker.children(recursive=True), worker]
    kill(family)
    return replaced(run, family)


@kind(18, "calm web")
def kill_web_process(run):
    """At some point of an upload."""
    aim(lambda: not run.load.is_uploading.is_set())
    web = run.random.choice(aim(lambda: run.site.children(WEB)))
    aim(run.load.is_uploading.is_set, every=0.002)
    time.sleep(run.random.uniform(0, 0.08))
    kill([web])
    return replaced(run, [web])


def kill_launcher(run, launcher):
    family = launcher.process.children(recursive=True)
    launcher.stop(signal.SIGKILL)
    # Its start is part of the recovery.
    run.spawn(launcher.start)
    has_crew = replaced(run, family)
    return lambda: launcher.is_meant_to_run and has_crew()


@kind(6, "calm site worker web held", ["small"])
def kill_up(run):
    return kill_launcher(run, run.site.up)


@kind(4, "calm site web", ["large"])
def kill_web_launcher(run):
    running = aim(lambda: [each for each in run.site.web_launchers if each.is_meant_to_run])
    return kill_launcher(run, run.random.choice(running))


def machine_of(run, worker):
    return next(each for each in run.site.machines if each.process.pid == worker.ppid())


@kind(3, "calm worker held", ["large"])
def kill_worker_launcher(run):
    return kill_launcher(run, machine_of(run, a_worker_at_work(run)))


@kind(3, "site", ["small"])
def start_up_twice(run):
    aim(lambda: run.site.up.is_meant_to_run)
    second = subprocess.run(run.site.up.command, capture_output=True, text=True, timeout=60)
    assert second.returncode == 2 and "is in use by another" in second.stderr, second.stderr


def kill_server(run, server):
    server.kill()
    time.sleep(run.random.uniform(0.5, 4))
    server.start()


@kind(10, "calm broker", ["large"])
def kill_redis(run):
    kill_server(run, run.site.services.redis)


@kind(9, "calm site", ["large"])
def kill_postgresql(run):
    kill_server(run, run.site.services.postgres)


@kind(4, "calm site", ["large"])
def kill_bucket(run):
    kill_server(run, run.site.services.minio)


@kind(16, "broker")
def flush_broker(run):
    aim(run.site.messages)
    run.site.flush_messages()


@kind(16, "broker")
def double_messages(run):
    aim(run.site.messages)
    run.site.double_messages()


@kind(9, "calm site")
def fill_disk(run):
    disk, until = run.site.disk, time.monotonic() + run.random.uniform(2, 5)
    disk.shrink()
    while time.monotonic() < until:
        disk.fill()
        time.sleep(0.05)
    disk.free()
    # PostgreSQL ends itself if it cannot extend its log.
    if run.site.size == "large" and run.site.services.postgres.process.poll() is not None:
        run.site.services.postgres.start()


def hold_past_lease(run, catch, release):
    """The others must first go on without it. Then it comes back, with a match that it has lost."""
    worker = aim(catch)
    run.watch.held.add(worker.pid)
    try:
        run.await_recovery(holding=worker.pid)
    finally:
        release(worker)
        run.watch.held.remove(worker.pid)
    return replaced(run, [])


def has_a_match(worker):
    time.sleep(0.2)  # for a commit that was under way
    return any(each.pid == worker.pid for each in playing())


def thaw(worker):
    with suppress(psutil.NoSuchProcess):  # its launcher may have ended it
        worker.resume()


@kind(3, "calm held worker")
def freeze_worker(run):
    def catch():
        worker = a_worker_at_work(run)
        worker.suspend()
        return (
            worker if has_a_match(worker) and not holds_a_write_lock(worker.pid) else thaw(worker)
        )

    return hold_past_lease(run, catch, thaw)


@kind(3, "calm held worker site", ["small"])
def freeze_worker_with_write_lock(run):
    def catch():
        workers = aim(lambda: run.site.children(WORKER))
        worker = aim(lambda: [each for each in workers if holds_a_write_lock(each.pid)], 0.001)[0]
        worker.suspend()
        aim(lambda: worker.status() == psutil.STATUS_STOPPED)
        return worker if holds_a_write_lock(worker.pid) else thaw(worker)

    return hold_past_lease(run, catch, thaw)


@kind(2, "calm held worker site", ["large"])
def freeze_worker_with_row_lock(run):
    """It is stopped while it waits for the lock that every upload needs, which it is then given."""

    def waiting_machines():
        with db.connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute(
                "SELECT host(client_addr) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            )
            addresses = {address for (address,) in cursor.fetchall()}
        return [each.process for each in run.site.machines if each.host.address in addresses]

    def catch():
        ours = run.matches.filter(competition__slug="open", kind="practice", state="running")
        if not ours.exists():
            return None
        with db.transaction.atomic(), suppress(TimeoutError):
            locked(Competition.objects.get(slug="open"))
            for worker in children_of(wait_for(waiting_machines, 1), WORKER):
                if ours.filter(worker__endswith=f":{worker.pid}").exists():
                    worker.suspend()
                    return worker
        return None

    return hold_past_lease(run, catch, thaw)


@kind(3, "calm held worker", ["large"])
def cut_network(run):
    hosts = {}

    def catch():
        worker = a_worker_at_work(run)
        hosts[worker] = machine_of(run, worker).host
        hosts[worker].cut()
        return worker if has_a_match(worker) else hosts[worker].mend()

    return hold_past_lease(run, catch, lambda worker: hosts[worker].mend())
