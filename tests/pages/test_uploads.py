"""Files as people really send them, through the form and through the API."""

import html
import stat
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from competitions.entries.models import Entry
from racecraft.accounts.services import create_token
from simulation.entry.members import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES
from tests.factories import DRIVER, make_competition, make_user, work
from tests.pages.scene import client_of
from tests.readers.packing import tarred, zipped

pytestmark = pytest.mark.django_db

CODE = DRIVER.encode()


LINK = zipfile.ZipInfo("weights")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


@pytest.fixture
def send():
    """Gives the form's response and the API's."""
    make_competition(slug="cup")
    ada = make_user("ada")
    api = Client(headers={"Authorization": f"Bearer {create_token(user=ada, name='test')}"})
    ways = [(client_of(ada), "/competitions/cup/enter/"), (api, "/api/v1/competitions/cup/entries")]
    return lambda name, data: [
        client.post(address, {"file": SimpleUploadedFile(name, data)}) for client, address in ways
    ]


MAIN = {"controller.py": CODE}
REFUSED = {
    "bomb.zip": (lambda: zipped(MAIN | {"w": bytes(MAX_UNPACKED_BYTES)}), "64 MB unpacked"),
    "up.zip": (lambda: zipped(MAIN | {"../a.py": b""}), "leads outside"),
    "root.tar.gz": (lambda: tarred(MAIN | {"/a.py": b""}), "leads outside"),
    "link.zip": (lambda: zipped(MAIN | {LINK: "../outside"}), "is a link"),
    "huge.py": (lambda: CODE + b"#" * MAX_UPLOAD_BYTES, "larger than 32 MB"),
    "report.pdf": (lambda: b"%PDF-1.7", "PDF document"),
    "half.zip": (lambda: zipped(MAIN)[:60], "damaged or incomplete"),
    "notes.zip": (lambda: zipped({"notes.txt": b"Later"}), "no Python file"),
}
ACCEPTED = {
    "mac.zip": zipped(
        {"hw/controller.py": CODE, "__MACOSX/hw/._controller.py": b"\0\5", "hw/.DS_Store": b"\0"}
    ),
    "capital.zip": zipped({"a/b/Controller.py": b"from part import *", "a/b/part.py": CODE}),
    "Controller.py": b"\xef\xbb\xbf" + CODE.replace(b"\n", b"\r\n"),
    "entry.tar.gz": tarred({"./hw/controller.py": CODE, "./hw/._controller.py": b"\0\5"}),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(send, name):
    make, cause = REFUSED[name]
    page, call = send(name, make())
    assert (page.status_code, call.status_code) == (422, 422)
    assert cause in call.json()["detail"]
    assert call.json()["detail"] in html.unescape(page.text)
    assert not Entry.objects.exists()


@pytest.mark.parametrize("name", ACCEPTED)
def test_an_untidy_file_just_works(send, name):
    page, call = send(name, ACCEPTED[name])
    assert (page.status_code, call.status_code) == (302, 201)
    work(limit=1)
    newer, checked = Entry.objects.all()
    assert (checked.status, checked.sha256) == ("ready", newer.sha256)
