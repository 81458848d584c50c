"""An entrant's way from the starter to the results."""

import html
import re
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from competitions.contests.models import Entrant
from competitions.entries.closing import close_entries
from competitions.entries.models import Entry
from racecraft.pages.measures import clock
from racecraft.pages.views.common import PAGE_SIZE
from simulation.circuit.chassis import WRECKING_DAMAGE
from simulation.circuit.timing import STALL_S
from simulation.circuit.world import LAP_ALLOWANCE_S, SLOWEST_PACE_M_S
from simulation.registry import get_discipline
from tests.factories import CRASHER, DRIVER, make_competition, make_user, work
from tests.pages.scene import Page, client_of, text_at
from tests.site_process import racecraft

pytestmark = pytest.mark.django_db

ENTER = "/competitions/cup/enter/"


@pytest.fixture
def competition():
    return make_competition(slug="cup")


@pytest.fixture
def ada(competition):
    return client_of(make_user("ada"))


def saved_as(download):
    return re.fullmatch(r'attachment; filename="(.+)"', download["Content-Disposition"])[1]


def send(client, source, name="controller.py"):
    data = source if isinstance(source, bytes) else source.encode()
    return client.post(ENTER, {"file": SimpleUploadedFile(name, data)})


def test_the_starter_goes_from_checking_to_the_practice_table(ada, competition):
    starter = ada.get(reverse("starter", args=["cup"]))
    entry_page = send(ada, starter.content, saved_as(starter)).url
    waiting = ada.get(entry_page).text
    assert 'data-phase="checking" data-refresh-ms' in waiting and "data-viewer" not in waiting

    work()
    done = ada.get(entry_page).text
    assert "It passed its check" in done and "data-refresh-ms" not in done
    assert f"/ws/matches/{competition.matches.filter(kind='practice').first().pk}/" in done
    assert "ada v1" in text_at(ada, reverse("practice", args=["cup"]))


def test_the_guide_s_example_drives_and_its_words_are_the_discipline_s(ada, competition):
    page = ada.get(ENTER).text
    send(ada, html.unescape(re.search(r"<code>(class Controller.*?)</code>", page, re.S)[1]))
    work()
    check = competition.matches.get(kind="check").results.get().seats.get()
    assert (check.status, check.detail) == ("ok", "") and check.score > 100

    circuit = get_discipline("circuit")
    explained = set(re.findall(r"<dt><code>(\w+)</code>", page))
    assert explained and explained <= {key.name for key in circuit.sensors({}) + circuit.controls}


def test_the_stated_retirement_rules_are_the_simulator_s(ada):
    text = text_at(ada, reverse("competition", args=["cup"]))
    assert f"damage passes {WRECKING_DAMAGE:,}" in text
    assert f"after {STALL_S:g} s without progress" in text
    assert f"{LAP_ALLOWANCE_S:g} s a lap" in text and f"at {SLOWEST_PACE_M_S:g} m/s" in text


def test_a_rejected_entry_shows_its_file_and_line(ada):
    entry_page = send(ada, CRASHER).url
    work()
    text = text_at(ada, entry_page)
    assert "It failed its check" in text
    assert 'File "controller.py", line 3' in text and "ZeroDivisionError" in text


def test_a_warning_is_shown_beside_the_verdict(ada):
    entry_page = send(ada, DRIVER.replace("0.6", "7.0")).url
    work()
    assert re.search("with a warning. accel.* clamped", text_at(ada, entry_page))


@pytest.mark.parametrize(
    ("name", "data"), [("a.py", b""), ("a.zip", b"PK\3\4x"), ("a.pdf", b"%PDF")]
)
def test_a_file_that_is_no_entry_is_refused_beside_the_form(ada, name, data):
    response = send(ada, data, name)
    assert response.status_code == 422
    assert re.search(r'id="upload-error">\S', response.text) and "data-upload" in response.text
    assert not Entry.objects.exists()


def test_an_upload_with_no_file_says_so(ada):
    assert "Choose a .py file or a zip." in ada.post(ENTER).text


def test_an_upload_after_closing_says_why(ada, competition):
    close_entries(actor=competition.owner, competition=competition)
    assert "have closed" in send(ada, DRIVER).text
    assert not Entry.objects.exists()


def test_a_signed_out_upload_leads_to_signing_in(competition):
    assert send(client_of(None), DRIVER).url == f"{reverse('account_login')}?next={ENTER}"


def test_own_code_comes_back_as_it_was_sent(ada):
    response = ada.get(send(ada, DRIVER).url + "code/")
    assert saved_as(response) == "ada-v1.zip"
    assert zipfile.ZipFile(BytesIO(response.content)).read("controller.py").decode() == DRIVER


def test_the_match_page_s_command_verifies_its_download(ada, competition, tmp_path):
    send(ada, DRIVER)
    work()
    match = competition.matches.filter(kind="practice").first()
    text = text_at(client_of(None), match.get_absolute_url())
    assert match.results.get().digest in text

    replay = client_of(None).get(reverse("match_download", args=[match.pk]))
    (tmp_path / saved_as(replay)).write_bytes(replay.content)
    command = re.search(r"racecraft (verify \S+)", text)[1]
    assert racecraft(*command.split(), cwd=tmp_path).returncode == 0


def test_a_long_list_is_paged(ada, competition):
    Entrant.objects.bulk_create(
        Entrant(competition=competition, name=f"team-{n}.") for n in range(PAGE_SIZE + 1)
    )
    address, last = reverse("entrants", args=["cup"]), f"team-{PAGE_SIZE}."
    first = Page(ada.get(address))
    assert "team-0." in first.text and last not in first.text and "?page=2" in first.links
    assert last in text_at(ada, address + "?page=2")
    assert "team-0." in text_at(ada, address + "?page=x")


@pytest.mark.parametrize("name", ["entrants", "entries", "matches", "practice", "leaderboard"])
def test_an_empty_page_links_to_what_to_do_next(ada, name):
    page = ada.get(reverse(name, args=["cup"])).text
    assert "<a href" in re.search(r'<p class="empty">.*?</p>', page, re.S)[0]


@pytest.mark.parametrize(("seconds", "shown"), [(7.254, "0:07.25"), (59.999, "1:00.00")])
def test_times_read_as_on_a_timing_screen(seconds, shown):
    assert clock(seconds) == shown
