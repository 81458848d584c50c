from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.fields import PasswordField
from allauth.account.forms import ResetPasswordForm
from django import forms
from django.http import HttpRequest

from racecraft.accounts.addresses import confirmed_addresses
from racecraft.accounts.letters import write_to
from racecraft.accounts.models import User


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Where you will use it, such as “laptop”.")


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who it is for", max_length=60, help_text="Only you see this.")
    places = forms.IntegerField(
        label="Number of people",
        min_value=1,
        max_value=5000,
        initial=1,
        help_text="One link can serve a whole class.",
    )


class ConfirmedForm(forms.Form):
    """Asks for the password again. An account with none has just signed in again instead."""

    password = PasswordField(label="Your password", autocomplete="current-password")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        password = self.fields.pop("password")
        if user.has_usable_password():
            self.fields["password"] = password  # last

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class AddressForm(ConfirmedForm):
    email = forms.EmailField(
        label="Email address", required=False, max_length=254, help_text="Empty removes it."
    )


class HandoverForm(ConfirmedForm):
    heir = forms.CharField(label="The new owner's username", max_length=60)


class ResetRequestForm(ResetPasswordForm):
    """Anyone can type any address into an account, so only a confirmed one gets a link."""

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email = self.cleaned_data["email"]
        if confirmed_addresses().filter(email=email.lower()).exists():
            return super().save(request, **kwargs)  # which passes over the unconfirmed ones
        if self.users:
            write_to(email, "reset_unconfirmed")
        return email
