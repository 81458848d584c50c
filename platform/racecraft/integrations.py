"""The settings for a mail server and for single sign-on, read from the environment."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ

from racecraft.address import Address
from simulation.errors import BadInput

SSO_PROVIDER = "sso"
MAIL_SCHEMES = ("smtp", "smtp+tls", "smtp+ssl")

_env = environ.Env()


def mail_settings() -> dict[str, Any]:
    url, sender = _env.str("RACECRAFT_EMAIL_URL", ""), _env.str("RACECRAFT_EMAIL_FROM", "")
    if not url:
        return {"HAS_MAIL": False}
    # The message leaves the URL out, because it may hold a password.
    refusal = BadInput(
        "RACECRAFT_EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587, "
        f"with one of {', '.join(MAIL_SCHEMES)} and with special characters percent-encoded."
    )
    try:
        parts = urlsplit(url)
        if parts.scheme not in MAIL_SCHEMES or not parts.hostname or not parts.port:
            raise refusal
    except ValueError:
        raise refusal from None
    if "@" not in parseaddr(sender)[1]:
        raise BadInput("Set RACECRAFT_EMAIL_FROM to the address that the site's mail comes from.")
    server = _env.email_url_config(url)
    return {**server, "HAS_MAIL": True, "DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 20}


def sso_settings() -> dict[str, Any]:
    issuer = _env.str("RACECRAFT_OIDC_ISSUER", "").rstrip("/")
    if not issuer:
        return {"SSO_NAME": ""}
    # An ID token is believed because of the connection that it came over.
    parts = urlsplit(issuer)
    is_local = parts.scheme == "http" and Address(parts.hostname or "unknown").is_loopback
    if parts.scheme != "https" and not is_local:
        raise BadInput(f"RACECRAFT_OIDC_ISSUER must be an https:// address, not {issuer!r}.")
    client_id = _env.str("RACECRAFT_OIDC_CLIENT_ID", "")
    if not client_id:
        raise BadInput("Set RACECRAFT_OIDC_CLIENT_ID to the ID that the provider gave this site.")
    name = _env.str("RACECRAFT_OIDC_NAME", "") or "single sign-on"
    app = {
        "provider_id": SSO_PROVIDER,
        "name": name,
        "client_id": client_id,
        "secret": _env.str("RACECRAFT_OIDC_CLIENT_SECRET", ""),
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
    }
    return {
        "SSO_NAME": name,
        "SSO_ADMITS_EVERYONE": _env.bool("RACECRAFT_OIDC_ADMITS_EVERYONE", False),
        "SOCIALACCOUNT_PROVIDERS": {"openid_connect": {"APPS": [app]}},
    }
