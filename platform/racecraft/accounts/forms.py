from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Where you will use it, such as “laptop”.")


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who it is for", max_length=60, help_text="Only organizers see this."
    )
    places = forms.IntegerField(
        label="Number of people",
        min_value=1,
        max_value=5000,
        initial=1,
        help_text="One link can serve a whole class.",
    )
