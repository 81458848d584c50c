"""The form field for a date and time on a competition's clocks."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.dateparse import parse_datetime

from competitions.contests.zones import check_year, moment_at, zone_label
from competitions.errors import Refused

_TO_THE_MINUTE = "%Y-%m-%dT%H:%M"


class LocalTimeField(forms.Field):
    """Gives an aware moment, or None. Pass the stored one as the field's own `initial`: while the
    text is unchanged it is given back whole, so saving a form again never moves it."""

    widget = forms.TextInput({"type": "datetime-local"})

    def __init__(self, *, zone: str, **options: Any) -> None:
        options.setdefault("help_text", f"Time zone: {zone_label(zone)}.")
        super().__init__(**options)
        self.zone = zone

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, datetime):
            return value.astimezone(ZoneInfo(self.zone)).strftime(_TO_THE_MINUTE)
        return value

    def to_python(self, value: str | None) -> datetime | None:
        text = (value or "").strip()
        if not text:
            return None
        if text == self.prepare_value(self.initial):
            return self.initial
        try:
            typed = parse_datetime(text)
        except ValueError:
            typed = None
        # A date alone would be read as the midnight that begins it, a day too early for a deadline.
        if not typed or ":" not in text:
            raise forms.ValidationError("Give a date and a time, such as 2030-05-31 23:59.")
        try:
            check_year(typed)
            return (typed if typed.tzinfo else moment_at(typed, self.zone)).astimezone(UTC)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
