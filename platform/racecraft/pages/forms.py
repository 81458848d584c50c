from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from competitions.contests.models import Competition
from competitions.contests.selectors import TemplateChoice

_TITLE_LENGTH = Competition._meta.get_field("title").max_length
_SLUG_LENGTH = Competition._meta.get_field("slug").max_length


class UploadForm(forms.Form):
    # What is wrong with the contents, emptiness included, is for the entry reader to say.
    file = forms.FileField(
        allow_empty_file=True, error_messages={"required": "Choose a .py file or a zip."}
    )


class VenueForm(forms.Form):
    file = forms.FileField(allow_empty_file=True, error_messages={"required": "Choose a file."})
    is_hidden = forms.TypedChoiceField(
        choices=[("hidden", "hidden"), ("public", "public")], coerce=lambda kind: kind == "hidden"
    )
    index = forms.IntegerField(min_value=0)


class CompetitionForm(forms.Form):
    """The fields that every competition has, and one for each number of its template."""

    title = forms.CharField(max_length=_TITLE_LENGTH)
    slug = forms.SlugField(
        label="Address",
        max_length=_SLUG_LENGTH,
        required=False,
        help_text="The last part of its permanent link. Leave it empty to make one from the title.",
        error_messages={"invalid": "Use only letters, digits, hyphens and underscores."},
    )
    baselines = forms.BooleanField(
        label="Enter the sample controllers as baselines", required=False, initial=True
    )
    practice_stays_open = forms.BooleanField(
        label="Keep practice open after entries close",
        required=False,
        help_text="Later uploads get practice runs, but take no part in the ranked stages.",
    )

    def __init__(self, choice: TemplateChoice, data: QueryDict | None) -> None:
        super().__init__(data)
        self.choice = choice
        self.fields["baselines"].help_text = (
            f"{len(choice.baselines)} controllers of several strengths. They are ranked like any "
            "other entrant, and can take a place in the final."
        )
        for number in choice.template.numbers:
            self.fields[number.name] = forms.IntegerField(
                label=number.label,
                min_value=number.low,
                max_value=number.high,
                initial=choice.template.default(number),
                help_text=f"{number.low:,} to {number.high:,}",
            )

    def number_fields(self) -> list[forms.BoundField]:
        return [self[number.name] for number in self.choice.template.numbers]

    def clean_slug(self) -> str:
        title = self.cleaned_data.get("title", "")
        slug = self.cleaned_data["slug"] or slugify(title)[:_SLUG_LENGTH]
        if title and not slug:
            raise forms.ValidationError("No address can be made from this title. Type one.")
        return slug

    def arguments(self) -> dict[str, Any]:
        """For `create_competition`."""
        data = self.cleaned_data
        return {
            "discipline": self.choice.discipline,
            "template": self.choice.slug,
            "title": data["title"],
            "slug": data["slug"],
            "baselines": self.choice.baselines if data["baselines"] else (),
            "practice_stays_open": data["practice_stays_open"],
            "numbers": {field.name: data[field.name] for field in self.number_fields()},
        }
