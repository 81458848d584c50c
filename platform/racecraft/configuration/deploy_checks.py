"""What `manage check --deploy` says, given that an operator sets an address and no settings."""

from typing import Any

from django.core import checks

from racecraft.configuration.address import Address


def silenced_checks(address: Address) -> list[str]:
    if address.is_https:
        return [
            # HSTS for subdomains, and preloading, which needs it. They bind other people's sites
            # under the same name, for months, so they are for the domain's owner to set.
            "security.W005",
            "security.W021",
            # `guards` redirects to HTTPS, and says why Django's way will not do.
            "security.W008",
        ]
    # HSTS, the redirect and secure cookies all need HTTPS. `plain_http` says so once.
    return ["security.W004", "security.W008", "security.W012", "security.W016"]


def plain_http(**_: Any) -> list[checks.CheckMessage]:
    address = Address.from_environment()
    if address.is_https or address.is_loopback:
        return []
    return [
        checks.Warning(
            "Other machines reach this site over plain HTTP, so passwords, sessions and tokens "
            "can be read on the way.",
            hint="Put it behind an HTTPS proxy, and set RACECRAFT_PUBLIC_URL to its https address.",
            id="racecraft.W001",
        )
    ]
