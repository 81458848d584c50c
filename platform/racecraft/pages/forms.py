from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from competitions.contests.configuration import MOST, SETTINGS
from competitions.contests.models import Competition
from competitions.contests.prose import MAX_CHARACTERS
from competitions.contests.selectors import TemplateChoice
from competitions.contests.zones import zone_label, zone_names
from competitions.errors import Refused, TooManyUploads
from racecraft.pages.times import LocalTimeField

_TITLE_LENGTH = Competition._meta.get_field("title").max_length
_SLUG_LENGTH = Competition._meta.get_field("slug").max_length
_VISIBILITIES = {
    Competition.Visibility.PUBLIC: "Public: listed on the site",
    Competition.Visibility.UNLISTED: "Unlisted: open to whoever has its address",
    Competition.Visibility.INVITATION: "By invitation: only people on its roster",
}


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


class ServiceForm(forms.Form):
    """One whose values a service checks."""

    _is_too_soon = False

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._is_too_soon = isinstance(refusal, TooManyUploads)
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))

    @property
    def status(self) -> int:
        return 429 if self._is_too_soon else 422 if self.errors else 200


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form whose page shows no errors by field. Its first is raised as a refusal."""
    if not form.is_valid():
        raise Refused(str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


class UploadForm(ServiceForm):
    # What is wrong with the contents, emptiness included, is for the entry reader to say.
    file = forms.FileField(
        allow_empty_file=True, error_messages={"required": "Choose a .py file or a zip."}
    )


class BaselineForm(UploadForm):
    name = forms.CharField(help_text="Everybody sees it in the tables.")
    field_order = ["name", "file"]


class VenueForm(forms.Form):
    """Names a place among the venues, and what is to be done there."""

    is_hidden = forms.TypedChoiceField(
        choices=[("hidden", "hidden"), ("public", "public")], coerce=lambda kind: kind == "hidden"
    )
    index = forms.IntegerField(min_value=0)
    action = forms.CharField(required=False)
    file = forms.FileField(allow_empty_file=True, required=False)
    name = forms.CharField(required=False)


class CoOrganizerForm(ServiceForm):
    name = forms.CharField(label="Username", max_length=150)


class DeletionForm(ServiceForm):
    confirmation = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))


class LongSelect(forms.Select):
    """Django renders a template for each option, which takes most of a page's time for 500."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" if key == value else "", label) for key, label in self.choices),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


def _markdown(rows: int) -> forms.CharField:
    return forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": rows}),
        help_text=f"Markdown, with tables and code blocks. Up to {MAX_CHARACTERS:,} characters.",
    )


def _count(name: str, label: str, help_text: str, *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=1, max_value=MOST[name], required=required, help_text=help_text
    )


class SettingsForm(ServiceForm):
    title = forms.CharField(max_length=_TITLE_LENGTH)
    description = _markdown(6)
    rules = _markdown(10)
    visibility = forms.ChoiceField(choices=_VISIBILITIES)
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone_label(zone)) for zone in zone_names()],
        widget=LongSelect,
        help_text="The times on this form are read in it, and its midnight begins a day's tries.",
    )
    uploads_per_day = _count("uploads_per_day", "Tries a day", "For each team. Empty: no limit.")
    uploads_in_total = _count(
        "uploads_in_total", "Tries in total", "For each team. Empty: no limit."
    )
    max_team_size = _count(
        "max_team_size", "Team size", "At most. Teams that are larger already stay.", required=True
    )
    counting = forms.ChoiceField(
        label="Version that counts",
        choices=Competition.Counting.choices,
        help_text="For a team that has not chosen one.",
    )
    practice_stays_open = forms.BooleanField(
        label="Keep practice open after entries close",
        required=False,
        help_text="Later uploads get practice runs, but take no part in the ranked stages.",
    )

    def __init__(self, competition: Competition, data: QueryDict | None) -> None:
        super().__init__(data, initial={name: getattr(competition, name) for name in SETTINGS})
        self._is_closed = competition.is_closed
        self._add_time("opens_at", "Entries open", "Empty: at once.")
        self._add_time("closes_at", "Entries close", "Empty: when you close them.")

    def _add_time(self, name: str, label: str, help_text: str) -> None:
        stored, chosen = self.initial[name], self.data.get("time_zone")
        field = self.fields[name] = LocalTimeField(
            zone=self.initial["time_zone"],
            initial=stored,
            label=label,
            help_text=help_text,
            required=False,
        )
        # A moment that has passed stays where it was, whatever becomes of the zone.
        has_passed = stored and (self._is_closed or stored <= timezone.now())
        is_history = has_passed and self.data.get(name) == field.prepare_value(stored)
        if chosen in zone_names() and not is_history:
            field.zone = chosen


class NewCompetitionForm(SettingsForm):
    """What must be right from the first moment. `model` has the values that it starts with."""

    KEPT = (
        *("title", "slug", "visibility", "time_zone", "opens_at", "closes_at"),
        *("uploads_per_day", "practice_stays_open"),
    )

    slug = forms.SlugField(
        label="Address",
        max_length=_SLUG_LENGTH,
        required=False,
        help_text="The last part of its permanent link. Leave it empty to make one from the title.",
        error_messages={"invalid": "Use only letters, digits, hyphens and underscores."},
    )

    def __init__(self, model: Competition, data: QueryDict | None) -> None:
        super().__init__(model, data)
        self.fields = {name: self.fields[name] for name in self.KEPT}
        self.fields["visibility"].required = self.fields["time_zone"].required = False

    def clean_slug(self) -> str:
        title = self.cleaned_data.get("title", "")
        slug = self.cleaned_data["slug"] or slugify(title)[:_SLUG_LENGTH]
        if title and not slug:
            raise forms.ValidationError("No address can be made from this title. Type one.")
        return slug

    def arguments(self) -> dict[str, Any]:
        """For the service that makes the competition."""
        return {
            name: self.cleaned_data[name] for name in self.KEPT if self.cleaned_data[name] != ""
        }


class CloneForm(NewCompetitionForm):
    def __init__(self, original: Competition, data: QueryDict | None) -> None:
        undated = copy(original)
        undated.opens_at = undated.closes_at = None
        undated.title = f"{original.title} (copy)"[:_TITLE_LENGTH]
        super().__init__(undated, data)


class TemplateForm(NewCompetitionForm):
    """It has a field for each number of its template."""

    def __init__(self, choice: TemplateChoice, data: QueryDict | None) -> None:
        super().__init__(Competition(), data)
        self.choice = choice
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-readers-zone"] = True
        self.fields["baselines"] = forms.BooleanField(
            label="Enter the sample controllers as baselines",
            required=False,
            initial=True,
            help_text=(
                f"{len(choice.baselines)} controllers of several strengths. They are ranked like "
                "any other entrant, and can take a place in the final."
            ),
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

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return super().arguments() | {
            "discipline": self.choice.discipline,
            "template": self.choice.slug,
            "baselines": self.choice.baselines if data["baselines"] else (),
            "numbers": {field.name: data[field.name] for field in self.number_fields()},
        }
