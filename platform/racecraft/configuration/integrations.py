"""The settings for a mail server and for single sign-on, read from the environment."""

import os
import re
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ  # type: ignore[import-untyped]

from simulation.errors import BadInput

SSO_PROVIDER = "sso"
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}

_env = environ.Env()


def mail_settings() -> dict[str, Any]:
    url, sender = _env.str("RACECRAFT_EMAIL_URL", ""), _env.str("RACECRAFT_EMAIL_FROM", "")
    if not url:
        return {}
    # The message leaves the URL out, because it may hold a password.
    refusal = BadInput(
        "RACECRAFT_EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587, "
        f"with one of {', '.join(MAIL_PORTS)} and with special characters percent-encoded."
    )
    try:
        parts = urlsplit(url)
        port = parts.port or MAIL_PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise refusal from None
    if parts.scheme not in MAIL_PORTS or not parts.hostname:
        raise refusal
    if "@" not in parseaddr(sender)[1]:
        raise BadInput("Set RACECRAFT_EMAIL_FROM to the address that the site's mail comes from.")
    return {
        **_env.email_url_config(url),
        "EMAIL_PORT": port,
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }


def sso_settings() -> dict[str, Any]:
    issuer = _env.str("RACECRAFT_OIDC_ISSUER", "").rstrip("/")
    if not issuer:
        return {"SSO_NAME": "", "SSO_ADMITS_EVERYONE": False, "SOCIALACCOUNT_PROVIDERS": {}}
    # An ID token is believed because of the connection that it came over.
    if not re.fullmatch(r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1))(:\d+)?(/\S*)?", issuer):
        raise BadInput(f"RACECRAFT_OIDC_ISSUER must be an https:// address, not {issuer!r}.")
    client_id = _env.str("RACECRAFT_OIDC_CLIENT_ID", "")
    if not client_id:
        raise BadInput("Set RACECRAFT_OIDC_CLIENT_ID to the ID that the provider gave this site.")
    name = _env.str("RACECRAFT_OIDC_NAME", "") or "single sign-on"
    app = {
        "provider_id": SSO_PROVIDER,
        "name": name,
        "client_id": client_id,
        # Not through `_env`, which takes a leading $ for the name of another variable.
        "secret": os.environ.get("RACECRAFT_OIDC_CLIENT_SECRET", ""),
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
    }
    return {
        "SSO_NAME": name,
        "SSO_ADMITS_EVERYONE": _env.bool("RACECRAFT_OIDC_ADMITS_EVERYONE", False),
        "SOCIALACCOUNT_PROVIDERS": {"openid_connect": {"APPS": [app]}},
    }
