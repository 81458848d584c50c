from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from competitions.errors import Refused
from racecraft.accounts import services
from racecraft.accounts.forms import TokenForm
from racecraft.accounts.views.common import SignedInRequest, absolute_url


@never_cache
@login_required
def tokens(request: SignedInRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST or None), None
    if form.is_valid():
        try:
            new_token = services.create_token(user=request.user, **form.cleaned_data)
            form = TokenForm()
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "new_token": new_token,
        "tokens": request.user.tokens.all(),
        "api_url": absolute_url(request, "/api/v1"),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    services.revoke_token(user=request.user, pk=pk)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")
