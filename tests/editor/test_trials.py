import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from competitions.contests.creation import BLANK, create_competition, starting_points
from competitions.contests.deletion import delete_competition
from competitions.contests.disqualification import disqualify
from competitions.contests.services import run_stage
from competitions.contests.stages import edit_stage
from competitions.entries import trials
from competitions.entries.closing import close_entries
from competitions.entries.counting import counting_version
from competitions.entries.models import Entry
from competitions.entries.quotas import quota_for
from competitions.entries.sources import MAX_BYTES, as_text
from competitions.errors import FileRefused, Refused, TooManyUploads
from competitions.files.expiry import tidy_files
from competitions.matches.models import Match, Result
from competitions.matches.selectors import visible_matches
from competitions.matches.services import sweep
from competitions.standings.selectors import practice_standings
from competitions.teams.placing import participant_for, place
from racecraft.accounts.deletion import delete_account
from racecraft.accounts.export import write_export
from racecraft.pages.improvement import improvement
from simulation.registry import discipline_names, get_discipline
from tests.factories import CRASHER, DRIVER, make_competition, make_user, upload, work
from tests.pages.scene import client_of

pytestmark = pytest.mark.django_db

FASTER = DRIVER.replace("0.6", "0.9").replace("60", "90")


@pytest.fixture
def ada():
    return make_user("ada")


@pytest.fixture
def cup():
    return make_competition()


def start(user, cup, source=DRIVER, **options):
    options.setdefault("files", {"controller.py": source})
    return trials.start_trial(actor=user, competition=cup, **options)


def played(user, cup, source=DRIVER, **options):
    match = start(user, cup, source, **options)
    work()
    return trials.trial_for(user, match.pk)


def stored_files():
    names = [*Entry.trials.values_list("archive"), *Result.objects.values_list("replay")]
    return [name for (name,) in names]


def test_a_trial_scores_as_practice_would_and_changes_nothing_that_counts(ada, cup):
    cup.uploads_in_total = 2
    cup.save()
    entry = upload(ada, cup)
    work()
    table = practice_standings(cup, ada).rows

    same, faster = played(ada, cup), played(ada, cup, FASTER)

    assert same.match.digest == cup.matches.filter(kind="practice").first().results.get().digest
    assert (same.number, faster.number) == (1, 2)
    assert trials.previous_trial(ada, faster) == same
    gain = improvement(faster.match, same.match)
    assert gain.amount == faster.seat.score - same.seat.score > 0
    assert counting_version(cup, entry.entrant) == entry
    assert practice_standings(cup, ada).rows == table
    assert quota_for(ada, cup).left == 1
    assert not visible_matches(ada, competition=cup).filter(kind="trial").exists()
    assert upload(ada, cup).version == 2
    assert start(ada, cup), "it needs no try to be left"


def test_an_error_is_placed_in_its_file_and_is_no_improvement(ada, cup):
    sound = played(ada, cup)
    files = {"controller.py": "from parts import Controller\n", "parts.py": CRASHER}

    broken = played(ada, cup, files=files)

    assert broken.error_place == trials.Place("parts.py", 3)
    assert trials.sources_tried(broken) == files
    assert improvement(broken.match, sound.match) is None
    assert played(ada, cup, "x = (1,\n2) 3\n").error_place == trials.Place("controller.py", 2)


@pytest.mark.small_only
def test_every_template_has_a_starter_that_the_editor_can_hold():
    for point in starting_points():
        starters = get_discipline(point.discipline).starters_for(point.template.stages[0].rules)
        assert as_text(starters["python"].entry), point.slug


@pytest.mark.small_only
@pytest.mark.parametrize("discipline", discipline_names())
def test_the_code_that_the_editor_opens_with_runs(ada, discipline):
    chair = make_user(organizer=True)
    cup = create_competition(
        actor=chair, discipline=discipline, template=BLANK, title="Cup", slug="cup"
    )
    short = cup.practice.task.check_rules(cup.practice.spec.rules)
    edit_stage(actor=chair, stage=cup.practice, rules=short)
    client, editor = client_of(ada), f"/competitions/{cup.slug}/editor/"
    files = client.get(editor).context["setup"]["opening"]["files"]

    trial = client.post(f"{editor}run/", {"files": files}, "application/json").json()["trial"]
    assert "next in the queue" in client.get(f"{editor}trials/{trial}/").json()["summary"]
    work()

    answer = client.get(f"{editor}trials/{trial}/").json()
    assert ">OK<" in answer["summary"] and answer["telemetry"]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"controller.py": " \n"},
        {"controller.py": "#" * (MAX_BYTES + 1)},
        {"controller.py": DRIVER, "": ""},
        {"controller.py": DRIVER, "../outside.py": ""},
        {"entry.toml": 'run = "./driver"', "driver": ""},
    ],
)
def test_what_is_no_python_controller_is_refused_at_once(ada, cup, files):
    with pytest.raises(FileRefused):
        start(ada, cup, files=files)
    assert not cup.entrants.exists()


def test_only_this_competitions_practice_venues_can_be_chosen(ada, cup):
    start(ada, cup)
    before = default_storage.listdir(f"entries/{cup.pk}")
    for venue in (cup.venues.get(is_hidden=True), make_competition().venues.first()):
        with pytest.raises(Refused, match="Choose a practice track"):
            start(ada, cup, venue=venue.pk)
    assert default_storage.listdir(f"entries/{cup.pk}") == before


def test_trials_keep_to_the_window_of_uploads(ada, cup):
    team = start(ada, cup).team
    disqualify(actor=cup.owner, entrant=team, reason="Copied")
    with pytest.raises(Refused, match="disqualified"):
        start(ada, cup)

    close_entries(actor=cup.owner, competition=cup)
    with pytest.raises(Refused, match="have closed"):
        start(make_user(), cup)


def test_a_new_trial_replaces_its_authors_waiting_one_and_an_hour_holds_only_so_many(
    ada, cup, monkeypatch
):
    monkeypatch.setattr(trials, "MAX_TRIALS_PER_HOUR", 3)
    mate = make_user()
    place(participant_for(mate, cup), start(ada, cup).team)
    start(mate, cup)
    start(ada, cup)

    assert [match.state for match in cup.matches.all()] == ["cancelled", "queued", "queued"]
    with pytest.raises(TooManyUploads, match="Try again in 60 min"):
        start(mate, cup)


def test_a_crowd_of_trials_and_a_ranked_stage_take_turns(ada, cup):
    ranked = make_competition(baselines=["idle"], runs=3)
    work()
    close_entries(actor=ranked.owner, competition=ranked)
    run_stage(actor=ranked.owner, stage=ranked.stages.get(key="stage-1"))
    for _ in range(3):
        start(make_user(), cup)

    for _ in range(3):
        sweep()
        work(2)

    order = Match.objects.filter(kind__in=["trial", "ranked"]).order_by("started_at")
    assert [match.kind for match in order] == ["trial", "ranked"] * 3


def test_old_trials_go_with_their_files(ada, cup, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(trials, "TRIALS_KEPT", 2)
    played(ada, cup)
    oldest = stored_files()
    played(ada, cup, FASTER)
    Entry.trials.update(created_at=timezone.now() - timedelta(hours=2))

    with django_capture_on_commit_callbacks(execute=True):
        start(ada, cup)

    assert list(Entry.trials.values_list("version", flat=True)) == [3, 2]
    assert not any(map(default_storage.exists, oldest))


def test_its_replay_expires(ada, cup):
    trial = played(ada, cup)
    Result.objects.update(replay_wanted_at=timezone.now() - timedelta(days=400))
    tidy_files()
    assert trials.trial_for(ada, trial.match.pk).match.replay_has_expired


def test_an_accounts_export_holds_its_trials(ada, cup):
    played(ada, cup)
    write_export(ada, file := io.BytesIO())

    export = zipfile.ZipFile(file)
    assert (
        zipfile.ZipFile(export.open(f"{cup.slug}/trial-1.zip")).read("controller.py")
        == DRIVER.encode()
    )
    assert [run["kind"] for run in json.loads(export.read(f"{cup.slug}/results.json"))] == ["trial"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda ada, cup: delete_account(user=ada),
        lambda ada, cup: place(participant_for(ada, cup), None),
        lambda ada, cup: delete_competition(
            actor=cup.owner, competition=cup, confirmation=cup.slug
        ),
    ],
    ids=["account", "team", "competition"],
)
def test_nothing_of_a_trial_outlasts_its(ada, cup, leave, django_capture_on_commit_callbacks):
    played(ada, cup)
    files = stored_files()

    with django_capture_on_commit_callbacks(execute=True):
        leave(ada, cup)

    assert not (Entry.ever.exists() or Match.objects.exists())
    assert len(files) == 2 and not any(map(default_storage.exists, files))


def test_the_editor_opens_the_latest_version_if_it_can_hold_it(ada, cup):
    def opening():
        return client_of(ada).get(f"/competitions/{cup.slug}/editor/").context["setup"]["opening"]

    upload(ada, cup, filename="mine.py")
    assert opening() == {"title": "version 1", "files": {"mine.py": DRIVER}}

    upload(ada, cup, DRIVER + "#" * MAX_BYTES)
    assert opening()["title"] == "the starter"
    refusal = client_of(ada).get(f"/competitions/{cup.slug}/editor/versions/2/")
    assert "cannot be opened" in refusal.json()["detail"]


def test_submitting_twice_costs_one_try_and_a_broken_request_none(ada, cup):
    def submit(body):
        return client_of(ada).post(
            f"/competitions/{cup.slug}/editor/submit/", body, "application/json"
        )

    files = {"controller.py": DRIVER, "notes.txt": "Grüße"}
    assert submit({"files": files}).json() == submit({"files": files}).json()
    for broken in ("{", '{"files": {"a.py": "\\ud800"}}', {"files": []}):
        assert submit(broken).status_code == 422
    assert Entry.objects.count() == 1
