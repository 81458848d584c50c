"""The product's settings, on a data folder that goes when the test run ends.

With RACECRAFT_TEST_SIZE=large they are on a PostgreSQL and a Redis of the run's own.
"""

import os
import tempfile
from pathlib import Path

from racecraft.configuration.datafolder import DataFolder
from tests.services import IS_LARGE, SERVER_VARIABLES, shared_services

_temporary = tempfile.TemporaryDirectory(prefix="racecraft-tests-")
# A developer's own site must not be the one that the tests empty.
for _name in SERVER_VARIABLES:
    os.environ.pop(_name, None)
os.environ["RACECRAFT_DATA"] = _temporary.name
os.environ["XDG_CACHE_HOME"] = str(Path(_temporary.name) / "user-cache")
DataFolder(Path(_temporary.name)).prepare()

if IS_LARGE:
    os.environ.update(shared_services().new_site(files_in_s3=False))

from racecraft.settings import *  # noqa: E402, F403
from racecraft.settings import ALLOWED_HOSTS, DATABASES  # noqa: E402

# Under its own name, so that server threads and worker processes see the rows that a test commits.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
# A test is one transaction, which stands idle while its matches are played.
DATABASES["default"]["OPTIONS"].pop("options", None)
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test's client would otherwise list all the static files before its first request.
SERVESTATIC_AUTOREFRESH = True
