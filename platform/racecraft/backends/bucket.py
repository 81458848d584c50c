"""The site's files in an S3 bucket, made to behave as they do in a folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any

from botocore.config import Config
from botocore.exceptions import (
    BotoCoreError,
    ClientError,
    NoCredentialsError,
    ParamValidationError,
    PartialCredentialsError,
)
from django.core.files import File
from django.core.files.storage import Storage
from storages.backends.s3 import S3Storage
from storages.utils import clean_name

from racecraft.configuration.backends import PATIENCE_S

IN_MEMORY_BYTES = 4 * 2**20

_ERRORS: dict[int, type[OSError]] = {
    HTTPStatus.FORBIDDEN: PermissionError,
    HTTPStatus.NOT_FOUND: FileNotFoundError,
    HTTPStatus.CONFLICT: FileExistsError,
    HTTPStatus.PRECONDITION_FAILED: FileExistsError,
}


@contextmanager
def as_os_errors() -> Iterator[None]:
    """`ConnectionError` stands for all that may pass by itself."""
    try:
        yield
    except ClientError as error:
        status = error.response["ResponseMetadata"]["HTTPStatusCode"]
        kind = ConnectionError if status >= HTTPStatus.INTERNAL_SERVER_ERROR else OSError
        raise _ERRORS.get(status, kind)(str(error)) from error
    except (NoCredentialsError, PartialCredentialsError, ParamValidationError) as error:
        raise PermissionError(str(error)) from error
    except BotoCoreError as error:
        raise ConnectionError(str(error)) from error


class BucketStorage(S3Storage):
    """One request opens a file and one saves it. Every failure is an `OSError`."""

    def __init__(self, **options: Any) -> None:
        patience = Config(
            connect_timeout=PATIENCE_S,
            read_timeout=2 * PATIENCE_S,
            retries={"mode": "standard", "total_max_attempts": 2},
        )
        super().__init__(client_config=patience, file_overwrite=False, **options)

    @cached_property
    def connection(self) -> Any:
        """One for all threads, as each request has its own and making one is slow."""
        return super().connection

    def _open(self, name: str, mode: str = "rb") -> File:
        """It is fetched whole, so that reading and seeking can neither fail nor wait."""
        copy = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 (the caller closes it)
        try:
            with as_os_errors():
                found = self.connection.meta.client.get_object(**self._address(name))
                shutil.copyfileobj(found["Body"], copy)
        except BaseException:
            copy.close()
            raise
        copy.seek(0)
        return File(copy, name)

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        """`_save` finds out if it is taken. Asking first would leave a gap for another machine."""
        return name

    def _save(self, name: str, content: File) -> str:
        """Two rows must never share a file, as deleting one would take the other's."""
        while True:
            content.seek(0)
            try:
                with as_os_errors():
                    self.connection.meta.client.put_object(
                        Body=content, IfNoneMatch="*", **self._address(name)
                    )
            except FileExistsError:
                name = Storage.get_available_name(self, name)
            else:
                return name

    def _address(self, name: str) -> dict[str, str]:
        return {"Bucket": self.bucket_name, "Key": self._normalize_name(clean_name(name))}

    delete = as_os_errors()(S3Storage.delete)
    exists = as_os_errors()(S3Storage.exists)
    listdir = as_os_errors()(S3Storage.listdir)
    size = as_os_errors()(S3Storage.size)
    get_modified_time = as_os_errors()(S3Storage.get_modified_time)
