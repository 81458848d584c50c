from allauth.account import views as allauth
from allauth.socialaccount import views as allauth_sso
from django.urls import path, re_path
from django.views.generic import TemplateView

from racecraft.accounts import roles, signup
from racecraft.accounts.views import own, passwords, people, sso, tokens
from racecraft.accounts.views.common import needs_proof

PERSON = "people/<int:pk>/"

urlpatterns = [
    path("", own.account, name="account"),
    path("email/", own.change_address, name="account_email"),
    path("email/resend/", own.resend_confirmation, name="account_resend_confirmation"),
    path("email/confirm/<str:key>/", own.confirm_address, name="account_confirm_email"),
    path("export/", own.export, name="account_export"),
    path("hand-over/<slug:slug>/", own.hand_over_competition, name="account_hand_over"),
    path("delete/", own.delete, name="account_delete"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", needs_proof(allauth.password_set), name="account_set_password"),
    path("password/reset/", passwords.Forgotten.as_view(), name="account_reset_password"),
    path(
        "password/reset/sent/",
        TemplateView.as_view(template_name="accounts/reset_sent.html"),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        passwords.ResetFromMail.as_view(),
        name="account_reset_password_from_key",
    ),
    path("password/reset/link/<slug:secret>/", passwords.reset_from_link, name="reset_link"),
    path("signup/", signup.Signup.as_view(), name="account_signup"),
    path("invitation/<slug:secret>/", signup.InvitedSignup.as_view(), name="invitation"),
    path("setup/<slug:secret>/", signup.FirstOrganizerSignup.as_view(), name="setup"),
    path("sso/", sso.sign_in, name="sso_sign_in"),
    path("sso/connection/", sso.connection, name="socialaccount_connections"),
    path("sso/signup/", signup.SsoSignup.as_view(), name="socialaccount_signup"),
    path("sso/cancelled/", allauth_sso.login_cancelled, name="socialaccount_login_cancelled"),
    path("<slug:provider_id>/callback/", sso.callback, name="openid_connect_callback"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", tokens.revoke_token, name="token_revoke"),
    path("people/", people.people, name="people"),
    path("people/signup/", people.switch_signup, name="signup_switch"),
    path("people/invitations/<int:pk>/revoke/", people.revoke_invitation, name="invitation_revoke"),
    path(PERSON, people.person, name="person"),
    path(f"{PERSON}reset/", people.hand_out_reset, name="person_reset"),
    path(f"{PERSON}promote/", people.change_role, {"change": roles.promote}, "person_promote"),
    path(f"{PERSON}demote/", people.change_role, {"change": roles.demote}, "person_demote"),
]
