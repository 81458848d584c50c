from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from racecraft.accounts.selectors import is_signup_open


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return is_signup_open()
