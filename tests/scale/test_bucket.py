"""The files in a real S3 server."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.base import ContentFile

from racecraft.backends.bucket import BucketStorage
from tests.services import free_port, shared_services

pytestmark = pytest.mark.large


@pytest.fixture
def storage(monkeypatch):
    minio = shared_services().minio
    for name, value in minio.environment.items():
        monkeypatch.setenv(name, value)
    return BucketStorage(bucket_name=minio.new_bucket().removeprefix("s3://"), location="site")


def test_one_request_saves_a_file_and_one_opens_it_for_seeking(storage):
    packed, requests = BytesIO(), []
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("large", bytes(5_000_000))
        archive.writestr("small", "text")
    events = storage.connection.meta.client.meta.events
    events.register("before-send.s3", lambda request, **_: requests.append(request.method))

    assert storage.save("a/b.zip", ContentFile(packed.getvalue())) == "a/b.zip"
    with storage.open("a/b.zip") as file, zipfile.ZipFile(file) as archive:
        assert archive.read("small") == b"text"
        assert file.size == len(packed.getvalue())
    assert requests == ["PUT", "GET"]


def test_files_saved_under_one_name_at_once_are_all_kept(storage):
    contents = [str(number).encode() for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        names = list(pool.map(lambda it: storage.save("same.zip", ContentFile(it)), contents))
    for name, content in zip(names, contents, strict=True):
        with storage.open(name) as file:
            assert file.read() == content


def test_it_fails_as_a_folder_does(storage):
    with pytest.raises(FileNotFoundError):
        storage.open("missing")
    storage.delete("missing")
    with pytest.raises(PermissionError):
        BucketStorage(bucket_name=storage.bucket_name, secret_key="wrong").exists("any")
    away = BucketStorage(bucket_name="any", endpoint_url=f"http://127.0.0.1:{free_port()}")
    with pytest.raises(ConnectionError):
        away.save("any", ContentFile(b""))
