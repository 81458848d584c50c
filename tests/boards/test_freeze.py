"""A frozen board gives nothing away."""

import re
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.test import Client

from competitions.contests.progress import advance_all
from competitions.contests.services import release_venues, run_stage
from competitions.contests.stages import edit_stage
from competitions.entries.closing import close_entries
from competitions.entries.counting import choose_version
from competitions.entries.models import Entry
from competitions.matches import leases
from competitions.matches.live.programmes import channel_programme, may_watch
from competitions.matches.selectors import describe, visible_matches
from competitions.standings.selectors import continuous_stages, live_table, practice_standings
from competitions.standings.services import freeze, publish, unfreeze
from competitions.standings.snapshots import refresh_tables
from tests.addresses import addresses_of, credentials, routes
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import actions, by_skill, play, stage
from tests.factories import make_user, upload
from tests.pages.scene import client_of, text_at

VISITOR = AnonymousUser()


def settle(score):
    """As the workers and the sweep would, with a ladder."""
    for _ in range(2):
        finish_all(score)
        advance_all()


def every_address(cup):
    """Every route, with the ids of all that is new, and each list under every filter."""
    is_new = {"created_at__gt": cup.frozen_at}
    entries = Entry.objects.filter(**is_new).values_list("pk", flat=True)
    teams = cup.entrants.filter(name__in=["di", "newcomer"]).values_list("pk", flat=True)
    matches = cup.matches.exclude(finished_at__lte=cup.frozen_at)
    keys = [each.key for each in cup.stages.all()]
    values = {
        "slug": [cup.slug],
        "key": keys,
        "suffix": ["csv"],
        "matches": list({(m.kind, m.stage_id, m.state): m.pk for m in matches}.values()),
        "entries": list(entries),
        "entrants": list(teams),
        "teams": list(teams),
    }
    filters = [f"entry={pk}" for pk in entries] + [f"stage={key}" for key in keys]
    filters += [f"entrant={pk}" for pk in teams] + ["state=queued", "page=99"]
    found = [address for route in routes() for address in addresses_of(route, values)]
    found += [
        f"{a}?{query}" for a in found if a.rstrip("/").endswith("matches") for query in filters
    ]
    at = cup.get_absolute_url()
    found += [f"{at}ranks/?stage={key}" for key in keys]
    found += [f"{at}head-to-head/?first=ann&second={name}" for name in ("di", "newcomer")]
    # The account's own pages hold the time of its last call, and the rest are for organizers.
    return [each for each in found if not re.search("^/accounts/|/me/|/control/.", each)]


def body_of(response):
    if is_zipfile(file := BytesIO(response.content)):
        archive = ZipFile(file)
        return {name: archive.read(name) for name in archive.namelist()}
    return re.sub(
        r'(name="csrfmiddlewaretoken"|data-csrf)[^>]*', "", response.content.decode("latin-1")
    )


def everything(cup, addresses, readers):
    seen = {"channels": [channel_programme(slug) for slug in (None, cup.slug)]}
    for user, headers in readers.items():
        client = Client(headers=headers)
        for address in addresses:
            response = client.get(address)
            assert response.status_code not in (429, 500)
            seen[str(user), address] = response.status_code, body_of(response)
    return seen


def test_a_rival_and_a_visitor_fetch_the_same_whatever_another_team_does(cup, people):
    edit_stage(actor=cup.owner, stage=stage(cup), kind="ladder", repeats=1)
    settle(by_skill)
    assert "Rating" in text_at(Client(), "/competitions/cup/leaderboard/")
    upload(people["cy"], cup)  # still waiting at the freeze
    freeze(actor=cup.owner, competition=cup)
    keys = {name: credentials(people[name]) for name in ("ann", "ben")}
    with transaction.atomic():
        better = upload(people["di"], cup)
        upload(make_user("newcomer"), cup)
        settle(lambda entry: entry.pk)
        # Three new versions cannot all meet each other, so a team that did nothing has raced.
        since = stage(cup).matches.filter(created_at__gt=cup.frozen_at)
        rival = next(name for name in keys if since.filter(seats__entry__entrant__name=name))
        readers = {None: credentials(None), people[rival]: keys[rival]}
        choose_version(actor=people["di"], entry=better)
        upload(people["di"], cup)
        finish(leases.claim())
        leases.claim()
        refresh_tables()
        for table in continuous_stages(cup):
            assert len(live_table(cup.owner, table).standings.rows) == 5
        addresses = every_address(cup)
        busy = everything(cup, addresses, readers)
        for match in cup.matches.filter(created_at__gt=cup.frozen_at):
            assert not may_watch(people[rival], match.pk, cup.slug)
        transaction.set_rollback(True)
    quiet = everything(cup, addresses, readers)

    assert sum(answer[0] == 200 for answer in quiet.values()) > 60
    leaks = [address for address in quiet if busy[address] != quiet[address]]
    assert not leaks, leaks


def test_a_team_sees_its_own_practice_and_organizers_see_everything(cup, people):
    freeze(actor=cup.owner, competition=cup)
    entry = upload(people["di"], cup)
    finish_all(lambda entry: 99)

    def scores(user):
        matches = describe(user, cup.matches.filter(seats__entry=entry, kind="practice"))
        return [match.seats[0].score for match in matches]

    def leader(user):
        return practice_standings(cup, user).rows[0].entrant

    assert scores(people["di"]) == scores(cup.owner) == [99] * 6
    assert scores(people["ann"]) == scores(VISITOR) == []
    assert (leader(people["di"]), leader(cup.owner)) == ("ann", "di")
    unfreeze(actor=cup.owner, competition=cup)
    assert (scores(VISITOR), leader(VISITOR)) == ([99] * 6, "di")


def test_the_frozen_table_holds_all_that_had_finished(cup, people):
    upload(people["di"], cup)
    while lease := leases.claim():
        finish(lease, lambda entry: 99)
    freeze(actor=cup.owner, competition=cup)
    assert practice_standings(cup).rows[0].entrant == "di"


def test_only_its_organizers_freeze_it_and_each_change_is_logged_once(cup, people):
    for service in (freeze, unfreeze):
        for user in (people["ann"], make_user(organizer=True), VISITOR):
            with pytest.raises(PermissionDenied):
                service(actor=user, competition=cup)
    chair = client_of(cup.owner)
    for step, is_frozen in (("freeze", True), ("unfreeze", False)):
        for _ in range(2):
            chair.post(f"/competitions/cup/control/{step}/")
        assert ("board is frozen" in text_at(Client(), "/competitions/cup/practice/")) == is_frozen
    assert actions(cup)[-2:] == ["Froze the board", "Unfroze the board"]
    assert actions(cup).count("Froze the board") == 1


def ranked_matches(cup, user=VISITOR):
    return [visible_matches(user, competition=cup, stage=stage(cup, n)).count() for n in (1, 2)]


def test_the_chair_freezes_runs_shows_the_final_and_publishes(cup, people):
    chair = {"actor": cup.owner, "competition": cup}
    close_entries(**chair)
    freeze(**chair)
    play(cup, 1)
    assert ranked_matches(cup) == ranked_matches(cup, people["ann"]) == [0, 0]

    run_stage(actor=cup.owner, stage=stage(cup, 2), broadcast=True)
    finish_all(by_skill)
    assert ranked_matches(cup) == [0, 1]
    assert channel_programme("cup").showings[0].match_id == stage(cup, 2).matches.get().pk

    publish(**chair)
    assert (cup.frozen_at, ranked_matches(cup)) == (None, [4, 1])
    assert actions(cup)[-1] == "Unfroze the board"


def test_a_provisional_publication_opens_its_own_stages_alone(cup):
    chair = {"actor": cup.owner, "competition": cup}
    close_entries(**chair)
    freeze(**chair)
    release_venues(**chair)
    play(cup, 1)
    publish(**chair)
    play(cup, 2)
    assert cup.frozen_at
    assert ranked_matches(cup) == [4, 0]
