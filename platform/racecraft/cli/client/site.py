"""The command's side of a site's API."""

import ipaddress
import re
from typing import Any, Generic, TypeVar

import click
import httpx
from pydantic import BaseModel, ValidationError

from racecraft.cli.client.logins import read_logins
from racecraft.cli.shared.output import printable
from simulation.errors import BadInput

MAX_ANSWER_BYTES = 128 * 2**20
MAX_LISTED = 10_000
TIMEOUT = httpx.Timeout(60, connect=10)

M = TypeVar("M", bound=BaseModel)


class NoAnswer(click.ClickException):
    """The site is out of reach or at fault, so trying again may help."""

    exit_code = 3

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class _Problem(BaseModel):
    detail: str


class _Page(BaseModel, Generic[M]):
    items: list[M]
    count: int


def site_address(typed: str) -> str:
    """The scheme, host and port of any page's address."""
    try:
        url = httpx.URL(typed.strip())
        is_site = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
        url.raw_host.decode().encode("idna")  # as connecting will
    except (httpx.InvalidURL, UnicodeError):
        is_site = False
    if not is_site and re.fullmatch(r"[\w.-]+(:\d+)?(/.*)?", bare := typed.strip()):
        scheme = "http" if re.match(r"(localhost|127\.0\.0\.1)\b", bare) else "https"
        raise BadInput(f"{typed!r} is not a site's address. Write it as {scheme}://{bare}")
    if not is_site:
        raise BadInput(f"{typed!r} is not a site's address. Write it as https://HOST[:PORT].")
    if url.userinfo:
        raise BadInput("Leave the name and password out of the address. A token signs you in.")
    # Built anew, since a default port is dropped only after a scheme in lower case.
    return str(httpx.URL(scheme=url.scheme, netloc=url.netloc))


def is_in_the_clear(address: str) -> bool:
    """Whether others on the network could read what is sent there."""
    return address.startswith("http:") and not _is_local(address)


def _is_local(address: str) -> bool:
    host = httpx.URL(address).host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def competition_path(slug: str) -> str:
    if not re.fullmatch(r"[\w-]+", slug, re.ASCII):
        raise BadInput(
            f"{slug!r} is not a competition's slug, the word after /competitions/ in its address."
        )
    return f"/competitions/{slug.lower()}"


class Site:
    """Every call goes to `address`, whatever the answers say, so its token goes nowhere else."""

    def __init__(self, address: str, token: str | None) -> None:
        self.address, self.has_token = address, bool(token)
        self._client = httpx.Client(
            base_url=f"{address}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            follow_redirects=False,
            # A proxy only tunnels HTTPS, but would read the token in plain HTTP.
            trust_env=address.startswith("https:"),
            timeout=TIMEOUT,
        )
        click.get_current_context().call_on_close(self._client.close)

    @classmethod
    def chosen(cls, typed: str | None) -> "Site":
        """That site, or else the one of the latest login, with its token if there is one."""
        logins = read_logins()
        if not (typed or logins.latest):
            raise BadInput(
                "No site is chosen. Run `racecraft login URL` first, with the address that you "
                "open in the browser, such as http://127.0.0.1:8000."
            )
        address = site_address(typed or logins.latest)
        return cls(address, logins.tokens.get(address))

    def link(self, path: str) -> str:
        return f"{self.address}/{path.lstrip('/')}"

    def get(self, path: str, shape: type[M]) -> M:
        return self.call("GET", path, shape)

    def get_all(self, path: str, shape: type[M]) -> list[M]:
        items: list[M] = []
        while len(items) < MAX_LISTED:
            page = self.get(f"{path}?offset={len(items)}", _Page[shape])  # type: ignore[valid-type]
            items += page.items
            if not page.items or len(items) >= page.count:
                return items
        raise NoAnswer(f"{self.address} lists more than {MAX_LISTED:,} items.")

    def call(self, method: str, path: str, shape: type[M], **request: Any) -> M:
        try:
            with self._client.stream(method, path, **request) as response:
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_ANSWER_BYTES:
                        raise NoAnswer(f"The answer of {self.address} is too long.")
        except httpx.HTTPError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            is_off = isinstance(error, httpx.ConnectError) and _is_local(self.address)
            advice = " Is `racecraft up` running, and on that port?" if is_off else ""
            raise NoAnswer(f"No answer from {self.address}: {cause}.{advice}") from error
        status = f"{response.status_code} {response.reason_phrase}"
        if response.has_redirect_location:
            raise BadInput(
                f"{self.address} redirects to {response.headers['Location']}, and the token does "
                "not follow. If that is the site's address, log in there."
            )
        if response.is_server_error:
            raise NoAnswer(f"{self.address} answered {status}. Try again later.")
        try:
            if response.is_success:
                return shape.model_validate_json(body)
            problem = _Problem.model_validate_json(body)
        except ValidationError:
            raise BadInput(
                f"{self.address} answered {status}, but not as this version of Racecraft does. "
                "Check the address."
            ) from None
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise BadInput(f"{self.address} does not accept the token. {self.how_to_log_in}")
        if response.status_code == httpx.codes.NOT_FOUND and not self.has_token:
            raise BadInput(f"{problem.detail} Is it by invitation? {self.how_to_log_in}")
        raise BadInput(problem.detail)

    @property
    def tokens_page(self) -> str:
        return self.link("/accounts/tokens/")

    @property
    def how_to_log_in(self) -> str:
        return f"Make a token at {self.tokens_page} and run `racecraft login {self.address}`."
