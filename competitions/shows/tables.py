"""The standings between a show's races, from what it has shown so far."""

from django.db.models import Max, Q

from competitions.entries.models import Entry
from competitions.matches.models import MatchSeat
from competitions.shows.models import Airing, flagged
from competitions.standings.scoring import disqualified_entries, placings, runs_in
from simulation.discipline import Json
from simulation.names import counted

ROWS_SHOWN = 20


def table_after(airing: Airing) -> Json | None:
    """To be stored once it has been flagged. None unless it counts in a stage that has an end."""
    stage = airing.stage
    if not stage or stage.is_continuous:
        return None
    is_shown = Q(pk__in=flagged(show=airing.show_id))
    shown = stage.matches.filter(is_shown)
    # A bracket cannot be followed without the rounds that led to these matches.
    earlier = Q(round__lt=shown.aggregate(last=Max("round", default=0))["last"])
    if not (runs := runs_in(stage.matches.filter(is_shown | earlier))):
        return None
    ranked = placings(
        stage, stage.field, runs, disqualified_entries(stage.competition), so_far=True
    )
    seen = set(MatchSeat.objects.filter(match__in=shown).values_list("entry", flat=True))
    rows = [row for row in ranked if row.competitor in seen]
    tables = airing.show.airings.filter(stage=stage, table__isnull=False)
    previous = tables.values_list("table", flat=True).last()
    before = previous["ranks"] if previous else {}
    return {
        "title": stage.title,
        "after": f"After {counted(tables.count() + 1, stage.competition.match_noun)}",
        "score_label": stage.kind.score_label,
        "ranks": {str(row.competitor): row.rank for row in rows},
        "rows": [
            {
                "entry": row.competitor,
                "rank": row.rank,
                "rank_before": before.get(str(row.competitor)),
                "score": round(row.score, 4 if abs(row.score) < 0.1 else 2),
            }
            for row in rows[:ROWS_SHOWN]
        ],
    }


def named(table: Json) -> Json:
    """For the screens, with today's names."""
    names = entrant_names([row["entry"] for row in table["rows"]])
    rows = [
        row | {"entrant": names[row["entry"]]} for row in table["rows"] if row["entry"] in names
    ]
    heading = {key: table[key] for key in ("title", "after", "score_label")}
    return heading | {"rows": rows, "more": len(table["ranks"]) - len(table["rows"])}


def entrant_names(entry_ids: list[int]) -> dict[int, str]:
    return dict(Entry.objects.filter(pk__in=entry_ids).values_list("pk", "entrant__name"))
