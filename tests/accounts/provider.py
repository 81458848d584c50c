"""A small OpenID Connect provider on loopback: discovery, code flow with PKCE, signed ID tokens."""

import base64
import hashlib
import json
import secrets
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, CLIENT_SECRET = "racecraft", "$ecret of the test"
PAGE = """<!DOCTYPE html><link rel="icon" href="data:,"><title>Campus</title>
<form method="post"><button name="ok" value="1">Allow</button><button>Deny</button></form>"""


class Provider(ThreadingHTTPServer):
    """`person` holds the claims of whoever signs in next, and `forged` overrides an ID token's."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.person, self.forged, self.codes, self.tokens = {}, {}, {}, {}

    @property
    def environment(self):
        return {
            "RACECRAFT_OIDC_ISSUER": self.issuer,
            "RACECRAFT_OIDC_CLIENT_ID": CLIENT_ID,
            "RACECRAFT_OIDC_CLIENT_SECRET": CLIENT_SECRET,
            "RACECRAFT_OIDC_NAME": "Campus",
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        match urlsplit(self.path).path:
            case "/.well-known/openid-configuration":
                names = ("authorization", "token", "userinfo")
                endpoints = {f"{name}_endpoint": f"{server.issuer}/{name}" for name in names}
                self.answer(
                    {"issuer": server.issuer, "jwks_uri": f"{server.issuer}/keys"} | endpoints
                )
            case "/keys":
                key = jwt.algorithms.ECAlgorithm.to_jwk(server.key.public_key(), as_dict=True)
                self.answer({"keys": [key | {"kid": "1"}]})
            case "/userinfo":
                self.answer(server.tokens[self.headers["Authorization"].removeprefix("Bearer ")])
            case _:
                self.send(200, PAGE, {"Content-Type": "text/html"})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path == "/token":
            self.give_tokens(form)
        else:
            self.authorize(dict(parse_qsl(urlsplit(self.path).query)), "ok" in form)

    def authorize(self, request, is_allowed):
        code = secrets.token_hex()
        self.server.codes[code] = request, self.server.person
        outcome = {"code": code} if is_allowed else {"error": "access_denied"}
        query = urlencode({"state": request["state"], **outcome})
        self.send(302, "", {"Location": f"{request['redirect_uri']}?{query}"})

    def give_tokens(self, form):
        server = self.server
        request, person = server.codes.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        assert proof.decode().rstrip("=") == request["code_challenge"]
        assert (form["client_id"], form["client_secret"]) == (CLIENT_ID, CLIENT_SECRET)
        assert form["redirect_uri"] == request["redirect_uri"]
        now, access = int(time.time()), secrets.token_hex()
        claims = {"iss": server.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 300}
        id_token = jwt.encode(claims | person | server.forged, server.key, "ES256", {"kid": "1"})
        server.tokens[access] = person
        self.answer({"access_token": access, "token_type": "Bearer", "id_token": id_token})

    def answer(self, value):
        self.send(200, json.dumps(value), {"Content-Type": "application/json"})

    def send(self, status, text, headers):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def running_provider():
    with Provider() as provider:
        Thread(target=provider.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
