"""The form for a stage. Its fields come from the kinds of stage and from the discipline."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from competitions.contests.baselines import choices_for
from competitions.contests.fields import previous_stage
from competitions.contests.models import Stage
from competitions.contests.stages import DESIGN, MAX_TITLE, design_of
from competitions.contests.zones import zone_label
from competitions.matches.limits import ADJUSTABLE
from racecraft.pages.forms import ServiceForm
from racecraft.pages.times import LocalTimeField
from simulation.names import plural
from simulation.registry import get_discipline
from simulation.schooling.rules import LEARNING_RULES, MODES, without_learning
from simulation.scoring.kinds import KINDS
from simulation.scoring.stage import MAX_REPEATS, SETTINGS

_RULE = "rule_"


class NumbersField(forms.CharField):
    """Whole numbers, with commas, hyphens or spaces between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(value)
        if not re.fullmatch(r"\d{1,9}(?:(?:[,;\s]+|-)\d{1,9})*,?", text):
            raise forms.ValidationError("Give whole numbers with commas between them.")
        return [int(number) for number in re.findall(r"\d+", text)]


class StageForm(ServiceForm):
    title = forms.CharField(max_length=MAX_TITLE)
    repeats = forms.IntegerField(min_value=1, max_value=MAX_REPEATS)

    def __init__(self, stage: Stage, kind: str, data: QueryDict | None) -> None:
        super().__init__(data, initial=design_of(stage))
        self.stage, self.kind_key, self.kind = stage, kind, KINDS[kind]
        self.discipline = get_discipline(stage.competition.discipline)
        self.usual_rules = self.discipline.rules({})
        if not self.kind.has_lessons:
            self.usual_rules = without_learning(self.usual_rules)
        self.fields["repeats"].label = self.kind.repeats_label.replace("venue", self.noun)
        self._add_format()
        self._add_choices()
        self._add_rules()
        self._add_limits()

    @property
    def noun(self) -> str:
        return self.stage.competition.venue_noun

    def format_fields(self) -> list[forms.BoundField]:
        names = "repeats", *self.kind.settings, "field_size", "starts_at"
        return [self[name] for name in names if name in self.fields]

    def rule_fields(self) -> list[forms.BoundField]:
        fields = [self[_RULE + name] for name in self.usual_rules]
        fields.sort(key=lambda field: field.name.removeprefix(_RULE) not in LEARNING_RULES)
        return sorted(fields, key=lambda field: field.widget_type == "checkbox")

    def limit_fields(self) -> list[forms.BoundField]:
        return [self[limit.name] for limit in ADJUSTABLE]

    def design(self) -> dict[str, Any]:
        """For `add_stage` and `edit_stage`."""
        data, order = self.cleaned_data, self.initial["venues"]
        rules = {name: data[_RULE + name] for name in self.usual_rules}
        return {name: value for name, value in data.items() if name in DESIGN} | {
            "kind": self.kind_key,
            # Those that it had keep their order, on which their seeds depend.
            "venues": sorted(data["venues"], key=[*order, *data["venues"]].index),
            "rules": {name: value for name, value in rules.items() if self._is_set(name, value)},
            "limits": {
                limit.name: data[limit.name] * limit.scale
                for limit in ADJUSTABLE
                if data[limit.name] is not None
            },
        }

    def _is_set(self, rule: str, value: str | bool) -> bool:
        if isinstance(value, bool):
            return value != self.usual_rules[rule] or rule in self.initial["rules"]
        return bool(value)

    def _add_format(self) -> None:
        for name in self.kind.settings:
            self.fields[name] = field = self._setting_field(name)
            field.label, field.help_text = SETTINGS[name].label, SETTINGS[name].help
        if previous_stage(self.stage):
            self.fields["field_size"] = forms.IntegerField(
                label="Cut",
                min_value=1,
                required=False,
                help_text="How many of the previous stage's best take part. Empty: all.",
            )
        if self.stage.is_ranked:
            zone = self.stage.competition.time_zone
            is_eager = self.kind.is_continuous and "field_size" not in self.fields
            otherwise = "as soon as a team is ready" if is_eager else "when you run it"
            self.fields["starts_at"] = LocalTimeField(
                zone=zone,
                initial=self.stage.starts_at,
                label="Starts by itself at",
                required=False,
                help_text=f"Time zone: {zone_label(zone)}. Empty: {otherwise}.",
            )

    def _setting_field(self, name: str) -> forms.Field:
        if name == "opponents":
            return forms.MultipleChoiceField(
                choices=[(sample, sample) for sample in self.discipline.sample_names()],
                widget=forms.CheckboxSelectMultiple({"class": "choices"}),
            )
        if isinstance(self.initial[name], bool):
            return forms.BooleanField(required=False)
        return NumbersField() if isinstance(self.initial[name], tuple) else forms.IntegerField()

    def _add_choices(self) -> None:
        venues = self.stage.competition.venues.defer("document")
        self.fields["venues"] = forms.TypedMultipleChoiceField(
            label=plural(self.noun).capitalize(),
            choices=[
                (venue.pk, f"{venue.name} ({'hidden' if venue.is_hidden else 'practice'})")
                for venue in venues
                if self.stage.is_ranked or not venue.is_hidden
            ],
            coerce=int,
            widget=forms.CheckboxSelectMultiple({"class": "choices"}),
            error_messages={
                "required": f"Choose at least one {self.noun}.",
                "invalid_choice": f"The {plural(self.noun)} have changed meanwhile. Choose again.",
            },
        )
        self.fields["baselines"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in choices_for(self.stage, self.kind)],
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "choices"}),
        )

    def _add_rules(self) -> None:
        given, sentences = self.initial["rules"], self.discipline.describe_rules()
        for name, usual in self.usual_rules.items():
            is_switch = isinstance(usual, bool)
            self.fields[_RULE + name] = (forms.BooleanField if is_switch else forms.CharField)(
                label=name.replace("_", " ").capitalize(),
                initial=given.get(name, usual if is_switch else None),
                required=False,
                help_text=sentences[name],
            )
        if field := self.fields.get(f"{_RULE}learning"):
            field.widget = forms.Select(choices=[(mode, mode) for mode in MODES])

    def _add_limits(self) -> None:
        for limit in ADJUSTABLE:
            value = self.initial["limits"].get(limit.name, limit.default)
            self.fields[limit.name] = forms.FloatField(
                label=f"{limit.label} ({limit.unit})",
                initial=f"{value / limit.scale:g}",
                required=False,
                help_text=f"{limit.low:g} to {limit.high:g}. Usually {limit.shown(limit.default)}.",
            )
