"""A real nginx on a test host, with deploy/nginx.conf as it is shipped."""

import shlex
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.services import program
from tests.site_process import wait_for

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
NAME = "race.example.org"


class Proxy:
    def __init__(self, host):
        self._host = host
        self.logs, self._ssl = host.data.with_name("logs"), host.data.with_name("ssl")
        self.logs.mkdir()
        keys = self._ssl / "racecraft"
        keys.mkdir(parents=True)
        making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=x"
        making += (
            f" -addext subjectAltName=IP:{host.address} -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(making.split(), cwd=keys, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=keys / "fullchain.pem")

    @contextmanager
    def running(self):
        main = self._host.data.with_name("nginx.conf")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path /tmp/{kind}; " for kind in kinds)
        main.write_text(
            "daemon off; pid /tmp/nginx.pid; events {} "
            f"http {{ {temporary} include {DEPLOY / 'nginx.conf'}; }}"
        )
        steps = [
            ["mount", "--bind", self._ssl, "/etc/ssl"],
            ["mount", "--bind", self.logs, "/var/log/nginx"],
            ["exec", program("nginx"), "-c", main],
        ]
        script = "\n".join(shlex.join(map(str, step)) for step in steps)
        with subprocess.Popen([*self._host.inside, "sh", "-ec", script]) as nginx:
            try:
                wait_for(lambda: nginx.poll() is not None or self._answers())
                assert nginx.poll() is None
                yield self
            finally:
                nginx.terminate()

    def _answers(self):
        with suppress(ConnectionRefusedError), socket.create_connection((self._host.address, 443)):
            return True
