from allauth.account import views as allauth
from django.urls import path
from django.views.generic import TemplateView

from racecraft.accounts import signup, views

urlpatterns = [
    # Only those of allauth's pages that need no mail server.
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path(
        "password/reset/",
        TemplateView.as_view(template_name="accounts/forgotten_password.html"),
        name="account_reset_password",
    ),
    path("signup/", signup.Signup.as_view(), name="account_signup"),
    path("invitation/<slug:secret>/", signup.InvitedSignup.as_view(), name="invitation"),
    path("setup/<slug:secret>/", signup.FirstOrganizerSignup.as_view(), name="setup"),
    path("email/confirm/<str:key>/", views.confirm_email, name="account_confirm_email"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="token_revoke"),
    path("people/", views.people, name="people"),
    path("people/signup/", views.switch_signup, name="signup_switch"),
    path("people/invitations/<int:pk>/revoke/", views.revoke_invitation, name="invitation_revoke"),
]
