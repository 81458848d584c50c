"""The command in this process, and a stand-in site that answers as it is told."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from click.testing import CliRunner

from racecraft.cli import racecraft


def command(*arguments, **options):
    return CliRunner().invoke(racecraft, [*map(str, arguments)], catch_exceptions=False, **options)


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append(self.headers["Authorization"])
        self.server.keys.append(self.headers["Idempotency-Key"])
        answers = self.server.answers
        status, body, *headers = answers.pop(0) if len(answers) > 1 else answers[0]
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(*answers):
    """Gives these answers in turn, then the last one again. `heard` has each call's token."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answers, server.heard, server.keys = list(answers), [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
