"""The three ways to an account: open sign-up, an invitation and the first organizer's link."""

from allauth.account import views as allauth
from allauth.account.forms import SignupForm
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from competitions.errors import Refused
from racecraft.accounts.models import Invitation, User
from racecraft.accounts.selectors import invitation_for
from racecraft.accounts.services import make_organizer, taking_a_place


class Signup(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return self.create_account(form)
        except IntegrityError:
            # Taken while the password was being hashed, most often by a double click.
            form.add_error("username", "That name has just been taken. If by you, sign in.")
            return self.form_invalid(form)

    def create_account(self, form: SignupForm) -> HttpResponse:
        return super().form_valid(form)


class InvitedSignup(Signup):
    kind = Invitation.Kind.ENTRANT
    template_name = "accounts/invitation.html"

    def dispatch(self, request: HttpRequest, secret: str) -> HttpResponse:
        self.secret = secret
        try:
            if not invitation_for(self.kind, secret).exists():
                response = self.spent()
            elif isinstance(request.user, User):
                response = self.already_signed_in(request.user)
            else:
                response = super().dispatch(request)
        except Refused:
            response = self.spent()
        add_never_cache_headers(response)
        return response

    def is_open(self) -> bool:
        return True

    def create_account(self, form: SignupForm) -> HttpResponse:
        with taking_a_place(self.kind, self.secret):
            return super().create_account(form)

    def already_signed_in(self, user: User) -> HttpResponse:
        messages.info(self.request, "That invitation works, but you already have an account.")
        return redirect("/")

    def spent(self) -> HttpResponse:
        return render(self.request, "accounts/spent_link.html", {"kind": self.kind}, status=404)


class FirstOrganizerSignup(InvitedSignup):
    kind = Invitation.Kind.FIRST_ORGANIZER
    template_name = "accounts/setup.html"

    def create_account(self, form: SignupForm) -> HttpResponse:
        response = super().create_account(form)
        make_organizer(self.user)
        return response

    def already_signed_in(self, user: User) -> HttpResponse:
        """Someone who signed up before they noticed the link keeps their account."""
        if self.request.method != "POST":
            return render(self.request, self.template_name)
        with taking_a_place(self.kind, self.secret):
            make_organizer(user)
        messages.success(self.request, "You are now an organizer.")
        return redirect("/")
