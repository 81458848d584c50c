"""The pages on which an organizer builds a competition."""

from datetime import UTC, datetime

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from competitions.contests.configuration import change_settings
from competitions.contests.models import Competition
from competitions.contests.prose import clean_markdown, rendered
from competitions.contests.zones import ANYWHERE_ON_EARTH
from competitions.errors import Refused
from racecraft.pages.times import LocalTimeField
from tests.factories import CIRCUIT_KINDS, DRIVER, make_competition, make_user
from tests.pages.scene import Page, client_of, text_at

SETTINGS = "/competitions/cup/control/settings/"
STAGES = "/competitions/cup/control/stages/"


@pytest.fixture
def cup(db):
    return make_competition(slug="cup", baselines=["idle", "simple"])


def resend(client, address, **changes):
    """Send the page's form as it is shown, but for these."""
    values = {field.name: field.value() for field in client.get(address).context["form"]}
    values = {
        name: value for name, value in (values | changes).items() if value not in (None, False)
    }
    return client.post(address, values)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2031-03-30T02:30", "does not exist in Europe/Berlin"),
        ("2031-10-26T02:30", "comes twice in Europe/Berlin"),
        ("2031-10-26", "Give a date and a time"),
        ("2031-02-30T10:00", "Give a date and a time"),
        ("0001-01-01T00:00", "Give a year"),
    ],
)
def test_a_time_that_names_no_one_moment_is_explained(typed, message):
    with pytest.raises(ValidationError, match=message):
        LocalTimeField(zone="Europe/Berlin").clean(typed)


def test_saving_again_changes_nothing_even_in_the_hour_that_comes_twice(cup):
    deadline = datetime(2091, 10, 28, 1, 30, 59, tzinfo=UTC)
    settings = {"time_zone": "Europe/Berlin", "closes_at": deadline, "rules": "One\nTwo"}
    change_settings(actor=cup.owner, competition=cup, **settings)
    events, chair = cup.audit_events.count(), client_of(cup.owner)

    assert '<option value="Europe/Berlin" selected>' in chair.get(SETTINGS).text
    assert resend(chair, SETTINGS, rules="One\r\nTwo").status_code == 302
    for stage in cup.stages.all():
        assert resend(chair, f"{STAGES}{stage.key}/edit/").status_code == 302

    assert Competition.objects.get().closes_at == deadline and cup.audit_events.count() == events


def test_a_course_is_private_with_its_deadline_from_the_first_moment(db):
    lecturer = client_of(make_user(organizer=True))
    resend(
        lecturer,
        reverse("competition_create", query={"template": "blank"}),
        title="Course",
        visibility="invitation",
        time_zone=ANYWHERE_ON_EARTH,
        closes_at="2091-05-31T23:59",
        uploads_per_day=5,
    )

    course = Competition.objects.get()
    assert course.closes_at == datetime(2091, 6, 1, 11, 59, tzinfo=UTC)
    assert client_of(make_user()).get(course.get_absolute_url()).status_code == 404
    text = text_at(lecturer, course.get_absolute_url())
    assert "31 May 2091, 23:59 Anywhere on Earth" in text and "5 a day" in text


def test_a_preview_saves_nothing_and_a_refusal_keeps_what_was_typed(cup):
    chair = client_of(cup.owner)
    assert "<em>fair</em>" in resend(chair, SETTINGS, rules="Be *fair*", preview="").text
    refused = resend(chair, SETTINGS, rules="Be *fair*", closes_at="2020-01-01T10:00")

    assert refused.status_code == 422 and "has passed" in refused.text
    assert "Be *fair*" in refused.text and 'value="2020-01-01T10:00"' in refused.text
    assert Competition.objects.get().rules == ""


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<script>x()</script>", "<p>&lt;script&gt;x()&lt;/script&gt;</p>"),
        ("[a](javascript:x())", "<p>[a](javascript:x())</p>"),
        ("[a](ftp://example.org)", '<a rel="nofollow noopener noreferrer">a</a>'),
        ("![map](//example.org/a.png)", '<p><a href="//example.org/a.png"'),
        ("![map](/\\example.org/a.png)", 'src="/%5Cexample.org/a.png"'),
        ("[![ci](https://example.org/b.svg)](/x)", 'noreferrer">ci</a></p>'),
        ("# Title", "<h3>Title</h3>"),
        ("|a|\n|-:|\n|1|", '<td class="right">1</td>'),
        ("```py\na < b\n```", "<pre><code>a &lt; b\n</code></pre>"),
    ],
)
def test_markdown_runs_nothing_and_loads_nothing_from_elsewhere(source, html):
    assert html in rendered(source)


@pytest.mark.parametrize(
    "text",
    [
        f"[a]: /{'x' * 20_000}\n\n{'[a] ' * 5000}",
        ("|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 100 + "\n") * 80,
    ],
    ids=["one long link many times", "tables with omitted cells"],
)
def test_markdown_that_would_swell_is_refused(text):
    with pytest.raises(Refused, match="too many"):
        clean_markdown(text, field="rules")


@pytest.mark.parametrize("kind", CIRCUIT_KINDS)
def test_the_form_for_a_new_stage_can_be_sent_as_it_comes(cup, kind):
    chair = client_of(cup.owner)
    changes = {"rule_noise": "on", "memory_bytes": "256", "field_size": 2}
    assert resend(chair, f"{STAGES}new/?kind={kind}", **changes).status_code == 302

    spec = cup.stages.last().spec
    assert (spec.kind, spec.field_size) == (kind, 2)
    assert (spec.rules, spec.limits) == ({"ticks": 200, "noise": True}, {"memory_bytes": 2**28})
    assert "Memory: 256 MB" in text_at(client_of(make_user()), cup.get_absolute_url())
    assert "limits are tighter" in text_at(chair, STAGES)


def test_a_new_race_of_laps_does_not_inherit_the_length_of_a_practice_run(db):
    cup = make_competition(slug="cup", ticks=10_000)
    resend(client_of(cup.owner), f"{STAGES}new/?kind=races", rule_laps="3")
    assert cup.stages.last().spec.rules == {"laps": 3}


def test_the_editor_shows_the_size_of_each_stage_to_come(cup):
    text = text_at(client_of(cup.owner), STAGES)
    assert "2 matches, expected to take" in text and "rough guess" in text


def test_organizers_baselines_clones_and_deletion_work_from_their_pages(cup):
    chair, assistant = client_of(cup.owner), make_user("Ann")

    def send(path, **form):
        return Page(chair.post(f"/competitions/cup/control/{path}/", form, follow=True)).text

    assert "no account with that" in send("settings/organizers", name="nobody")
    assert "Ann is now a co-organizer" in send("settings/organizers", name="ann")
    left = client_of(assistant).post(f"{SETTINGS}organizers/", {"name": "Ann", "remove": "yes"})
    assert left.url == "/" and not cup.co_organizers.exists()
    file = SimpleUploadedFile("mark.py", DRIVER.encode())
    assert "Pass mark" in send("baselines", name="Pass mark", file=file)
    assert "Pass mark is removed" in send("baselines", remove="Pass mark")
    assert "Dropped the cut" in send("stages/stage-2/move/1")
    assert "is removed" in send("stages/stage-1/remove")
    assert "Next is created" in send("settings/clone", title="Next")
    assert "is deleted" in send("settings/delete", confirmation="cup")
    assert [stage.key for stage in Competition.objects.get().stages.all()] == [
        "practice",
        "stage-2",
    ]


def test_laps_under_a_limit_of_ticks_come_with_a_warning(cup):
    chair = client_of(cup.owner)
    assert "A race stops after" not in text_at(chair, STAGES)
    resend(chair, f"{STAGES}stage-1/edit/", rule_laps="3")
    assert "A race stops after 200 ticks" in text_at(chair, STAGES)


def test_a_new_zone_moves_a_deadline_to_come_but_not_one_that_has_passed(cup):
    opened, closes = (datetime(year, 1, 1, 12, tzinfo=UTC) for year in (2020, 2091))
    change_settings(actor=cup.owner, competition=cup, opens_at=opened, closes_at=closes)

    resend(client_of(cup.owner), SETTINGS, time_zone="Asia/Tokyo")

    cup.refresh_from_db()
    assert (cup.opens_at, cup.closes_at) == (opened, closes.replace(hour=3))


def test_a_built_in_hidden_venue_comes_with_a_warning(cup):
    form = {"is_hidden": "hidden", "index": 0, "action": "built_in", "name": "quarry"}
    response = client_of(cup.owner).post(reverse("control_venues", args=["cup"]), form, follow=True)
    assert "built in, so it is no secret" in Page(response).text
