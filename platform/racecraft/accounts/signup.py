"""The ways to an account: open sign-up, single sign-on, an invitation and the set-up link."""

from contextlib import nullcontext
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.decorators import rate_limit
from allauth.socialaccount import views as allauth_sso
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import method_decorator
from django.views.generic import FormView

from competitions.errors import Refused
from racecraft.accounts.admission import Admission, admission_of, remember
from racecraft.accounts.models import Invitation, User
from racecraft.accounts.selectors import invitation_for
from racecraft.accounts.services import make_organizer, taking_a_place, welcome


class CreatesAccounts(FormView):
    """What allauth's two sign-up views need to take a place of the visitor's invitation."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.admission = self.find_admission()
        try:
            return super().dispatch(request, *args, **kwargs)
        except Refused:
            return self.spent()

    def find_admission(self) -> Admission | None:
        return admission_of(self.request)

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.admission and self.admission.mailed_to, **super().get_initial()}

    def form_valid(self, form: Form) -> HttpResponse:
        invitation = self.admission.invitation if self.admission else None
        email = form.cleaned_data["email"]
        is_proved = self.admission and email == self.admission.mailed_to
        get_adapter().stash_verified_email(self.request, email if is_proved else "")
        try:
            with taking_a_place(invitation) if invitation else nullcontext():
                response = super().form_valid(form)
        except IntegrityError:
            # Taken while the password was being hashed, most often by a double click.
            form.add_error("username", "That name has just been taken. If by you, sign in.")
            return self.form_invalid(form)
        welcome(User.objects.get(username=form.cleaned_data["username"]), invitation)
        return response

    def spent(self, **context: Any) -> HttpResponse:
        return render(self.request, "accounts/spent_link.html", context, status=404)


class Signup(CreatesAccounts, allauth.SignupView):
    pass


@method_decorator(rate_limit(action="signup"), name="dispatch")
class SsoSignup(CreatesAccounts, allauth_sso.SignupView):
    """A first single sign-on asks for a username: it is public, and the provider's may not fit."""


class InvitedSignup(Signup):
    kind = Invitation.Kind.ENTRANT
    template_name = "accounts/invitation.html"

    def dispatch(self, request: HttpRequest, secret: str) -> HttpResponse:
        invitation = invitation_for(self.kind, secret)
        if not invitation:
            response = self.spent(kind=self.kind)
        elif isinstance(request.user, User):
            response = self.already_signed_in(request.user, invitation)
        else:
            self.invitation = invitation
            remember(request, Admission(invitation))  # for a visitor who turns to single sign-on
            response = super().dispatch(request)
        add_never_cache_headers(response)
        return response

    def find_admission(self) -> Admission:
        return Admission(self.invitation)

    def is_open(self) -> bool:
        return True

    def already_signed_in(self, user: User, invitation: Invitation) -> HttpResponse:
        messages.info(self.request, "That invitation works, but you already have an account.")
        return redirect("/")


class FirstOrganizerSignup(InvitedSignup):
    kind = Invitation.Kind.FIRST_ORGANIZER
    template_name = "accounts/setup.html"

    def already_signed_in(self, user: User, invitation: Invitation) -> HttpResponse:
        """Someone who signed up before they noticed the link keeps their account."""
        if self.request.method != "POST":
            return render(self.request, self.template_name)
        try:
            with taking_a_place(invitation):
                make_organizer(user)
        except Refused:
            return self.spent(kind=self.kind)
        messages.success(self.request, "You are now an organizer.")
        return redirect("/")
