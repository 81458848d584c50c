"""The product's settings, on a data folder that goes when the test run ends."""

import os
import tempfile
from pathlib import Path

from racecraft.datafolder import DataFolder

_temporary = tempfile.TemporaryDirectory(prefix="racecraft-tests-")
os.environ["RACECRAFT_DATA"] = _temporary.name
os.environ["XDG_CACHE_HOME"] = str(Path(_temporary.name) / "user-cache")
DataFolder(Path(_temporary.name)).prepare()

from racecraft.settings import *  # noqa: E402, F403
from racecraft.settings import ALLOWED_HOSTS, DATABASES  # noqa: E402

# A file, so that server threads and worker processes see the rows that a test commits.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
