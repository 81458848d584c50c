"""The pages about accounts, allauth's among them."""

from tests.access import given
from tests.access.rules import (
    ANY_ACCOUNT,
    EVERYBODY,
    SIGNED_IN,
    SITE_ORGANIZERS,
    Rule,
    form,
    get,
    post,
)
from tests.factories import PASSWORD

# Those who are signed in are sent on.
VISITORS = Rule(("anonymous",), others=302)
CHAIR = Rule(("organizer",)).excepting(["other organizer"], 302)
NEW_PASSWORD = {"password1": "staple in a horse", "password2": "staple in a horse"}
SIGN_UP = {"username": "newcomer", **NEW_PASSWORD}
PROOF = {"password": PASSWORD}
PERSON = "/accounts/people/{guest}/"

ROWS = [
    *form("/accounts/login/", VISITORS, {"login": "ada", **PROOF}),
    get("/accounts/logout/", Rule(SIGNED_IN, anonymous=302)),
    post("/accounts/logout/", EVERYBODY, gives=302),
    *form("/accounts/signup/", VISITORS, SIGN_UP),
    *form("/accounts/invitation/{invitation}/", VISITORS, SIGN_UP),
    *form("/accounts/setup/spent/", EVERYBODY, SIGN_UP, gives=404),
    get("/accounts/inactive/", EVERYBODY),
    get("/accounts/", ANY_ACCOUNT),
    *form("/accounts/email/", ANY_ACCOUNT, {"email": "new@example.org", **PROOF}),
    post("/accounts/email/resend/", ANY_ACCOUNT, gives=302),
    get("/accounts/email/confirm/spent/", ANY_ACCOUNT, gives=302),
    post("/accounts/export/", ANY_ACCOUNT, gives=200),
    *form(
        "/accounts/hand-over/cup/",
        Rule(("organizer",), others=404),
        {"heir": "other-chair", **PROOF},
    ),
    get("/accounts/delete/", ANY_ACCOUNT),
    # The owner of a competition must hand it over first.
    post("/accounts/delete/", ANY_ACCOUNT.excepting(SITE_ORGANIZERS.roles, 200), PROOF),
    *form("/accounts/password/change/", ANY_ACCOUNT, {"oldpassword": PASSWORD, **NEW_PASSWORD}),
    *form("/accounts/password/set/", ANY_ACCOUNT, NEW_PASSWORD, gives=302),
    *form("/accounts/password/reset/", EVERYBODY, {"email": "ada@example.org"}, gives=200),
    get("/accounts/password/reset/sent/", EVERYBODY),
    *form("/accounts/password/reset/key/1-spent/", EVERYBODY, NEW_PASSWORD, gives=404),
    *form("/accounts/password/reset/link/{reset_link}/", EVERYBODY, NEW_PASSWORD),
    # With no single sign-on set.
    post("/accounts/sso/", EVERYBODY, gives=404),
    *form("/accounts/sso/connection/", ANY_ACCOUNT, PROOF, gives=404),
    *form("/accounts/sso/signup/", EVERYBODY.excepting(["anonymous"], "sign in"), gives=302),
    get("/accounts/sso/cancelled/", EVERYBODY),
    *form("/accounts/sso/callback/", EVERYBODY, gives=404),
    *form("/accounts/tokens/", ANY_ACCOUNT, {"name": "laptop"}),
    post("/accounts/tokens/{token}/revoke/", Rule(("entrant",), others=302)),
    *form("/accounts/people/", SITE_ORGANIZERS, {"note": "Class", "places": 3}),
    post("/accounts/people/signup/", SITE_ORGANIZERS, {"signup": "closed"}),
    post("/accounts/people/invitations/{invitation_id}/revoke/", CHAIR),
    get(PERSON, SITE_ORGANIZERS),
    post(f"{PERSON}reset/", CHAIR),
    post(f"{PERSON}promote/", SITE_ORGANIZERS),
    post(f"{PERSON}demote/", CHAIR, once=given.guest_promoted),
]
