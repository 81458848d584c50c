"""examples/neural, from training to the site."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

import racecraft
from tests.factories import make_competition, make_user, work
from tests.pages.scene import client_of, text_at

pytestmark = pytest.mark.small_only

SCRIPT = Path(__file__).parents[2] / "examples/neural/train.py"


def train(folder):
    return subprocess.run([sys.executable, SCRIPT, folder], capture_output=True, text=True)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("neural")
    assert train(folder).stderr == ""
    return folder


def test_training_repeats_and_overwrites_nothing(trained, tmp_path):
    train(tmp_path)
    model = "onnx-driver/model.onnx"
    assert (tmp_path / model).read_bytes() == (trained / model).read_bytes()
    assert "already holds" in train(tmp_path).stderr


@pytest.mark.parametrize("name", ["numpy-driver", "onnx-driver"])
def test_it_laps_a_track_it_never_saw_the_same_in_both_seats(trained, name):
    confined, trusted = (
        racecraft.run("circuit", "crossover", str(trained / name), laps=1, trusted=trusted)
        for trusted in (False, True)
    )
    outcome = confined.results[0].outcome
    assert outcome.finished and outcome.measures["damage"] == 0
    assert confined.digest == trusted.digest


@pytest.mark.django_db
def test_the_onnx_entry_goes_from_upload_to_the_practice_table(trained, tmp_path):
    competition, ada = make_competition(slug="cup"), client_of(make_user("ada"))
    archive = Path(shutil.make_archive(tmp_path / "entry", "zip", trained, "onnx-driver"))
    file = SimpleUploadedFile(archive.name, archive.read_bytes())
    entry_page = ada.post(reverse("enter", args=["cup"]), {"file": file}).url
    work()
    assert "It passed its check" in text_at(ada, entry_page)
    assert "ada v1" in text_at(ada, reverse("practice", args=["cup"]))
    assert competition.matches.get(kind="check").results.get().seats.get().score > 100
