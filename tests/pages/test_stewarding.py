"""An organizer steps in, and what everybody else then sees."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import HARBOUR, make_field, play, stage
from tests.factories import make_user
from tests.pages.scene import MARKUP, client_of, text_at


def at(name, *arguments):
    return reverse(name, args=["cup", *arguments])


def post(scene, name, *arguments, **data):
    return scene.client("organizer").post(at(name, *arguments), data)


def test_a_disqualification_is_public_but_its_reason_is_not(scene):
    post(scene, "control_disqualify", scene.entry.entrant_id, reason=f"Copied {MARKUP}")
    post(scene, "control_publish")
    for role in ("anonymous", "entrant", "rival", "organizer", "outsider"):
        response = scene.client(role).get(at("entrants"))
        assert "Disqualified" in response.text and MARKUP not in response.text
        assert ("Copied" in response.text) == (role in ("entrant", "organizer"))

    visitor = scene.client("anonymous")
    assert "Disqualified" not in text_at(visitor, at("publication", 1))
    assert "Disqualified: ada." in text_at(visitor, at("publication", 2))
    rows = visitor.get("/api/v1/competitions/cup/standings").json()["rows"]
    assert [(row["rank"], row["entrant"]) for row in rows] == [(1, "bea")]
    log = text_at(scene.client("organizer"), at("audit_log"))
    assert "Disqualified ada chair" in log and f"Copied {MARKUP}" in log


def test_standings_with_nobody_left_still_show(scene):
    for entrant in scene.competition.entrants.all():
        post(scene, "control_disqualify", entrant.pk, reason="Shared code")
    post(scene, "control_publish")
    for address in (at("control"), at("review"), at("publication", 2)):
        assert "Disqualified: ada, bea." in text_at(scene.client("organizer"), address)


def test_a_refused_reason_is_kept_and_nothing_happens(scene):
    response = post(scene, "control_cancel", "stage-2", reason="y" * 2001)
    assert response.status_code == 422
    assert "y" * 2001 in response.text and "at most 2,000" in response.text
    assert scene.competition.stages.get(key="stage-2").state == "finished"


def test_a_publication_says_what_changed_and_links_to_its_neighbours(scene):
    refused = post(scene, "control_publish", reason="Again")
    assert "Nothing has changed since publication 1" in refused.text
    post(scene, "control_disqualify", scene.entry.entrant_id, reason="Private")
    for _ in range(2):
        assert post(scene, "control_publish", reason=f"Ruling {MARKUP}").url == at("publication", 2)

    first, second = (text_at(scene.client("rival"), at("publication", n)) for n in (1, 2))
    assert "Later: no. 2" in first and "Ruling" not in first
    assert f"What changed: Ruling {MARKUP}" in second and "Earlier: no. 1" in second
    assert "Unranked" in second


def test_a_publication_still_leads_to_the_matches_of_a_cancelled_stage(scene):
    final, visitor = scene.match("stage-2"), scene.client("anonymous")
    post(scene, "control_cancel", "stage-2", reason="Private")
    link = at("matches") + "?stage=stage-2&edition=1"
    assert link.replace("&", "&amp;") in visitor.get(at("publication", 1)).text
    assert final.get_absolute_url() in visitor.get(link).text
    assert final.get_absolute_url() not in visitor.get(at("matches") + "?stage=stage-2").text
    assert "does not count" in text_at(visitor, final.get_absolute_url())
    assert visitor.get(at("matches") + "?stage=stage-2&edition=3").status_code == 404


def test_a_rejudge_is_followed_previewed_and_applied_on_its_page(scene):
    chair = scene.client("organizer")
    address = post(scene, "control_start_rejudge", "stage-2").url
    assert "0 of 1 played" in text_at(chair, address)
    finish_all(lambda entry: -entry.pk)
    assert "ada P2points 0P1points 10" in text_at(chair, address)
    assert "Give a reason" in chair.post(address, {"apply": ""}).text
    chair.post(address, {"apply": "", "reason": "A worker was overloaded"})
    assert "This rejudge was applied" in text_at(chair, address)


def test_a_venue_is_fixed_on_its_page(db):
    cup = make_field(make_user(organizer=True))
    play(cup, 1)
    chair, address = client_of(cup.owner), reverse("control_fix_venue", args=[cup.slug, "stage-1"])
    refused = chair.post(address, {"place": 0, "file": SimpleUploadedFile("notes.toml", b"?")})
    assert refused.status_code == 422 and not stage(cup).rejudges.exists()
    file = SimpleUploadedFile("harbour.toml", HARBOUR)
    assert "in place of" in chair.post(address, {"place": 0, "file": file}, follow=True).text
