"""Our results beside the paper's."""

from collections.abc import Mapping, Sequence

from simulation.circuit.training.wcci import published
from simulation.discipline import Json
from simulation.training.method import Table

ABSENT = "-"


def distances_table(tracks: Sequence[str], rows: Sequence[Json], runs: str) -> Table:
    ours = {row["entrant"]: row["medians"] for row in rows}
    theirs = published.DISTANCES_M if set(tracks) & set(published.TRACKS) else {}
    lines = [[name, *_beside(tracks, name, ours, theirs, ",.1f")] for name in {**ours, **theirs}]
    return Table(
        f"Table III. Metres driven alone: the median of {runs}",
        [["Entry", *_headings(tracks)], *lines],
    )


def points_table(tracks: Sequence[str], rows: Sequence[Json], races: str) -> Table:
    ours = {row["entrant"]: row["medians"] for row in rows}
    totals = published.TOTALS if sorted(tracks) == sorted(published.TRACKS) else {}
    lines = [
        [
            row["entrant"],
            *_beside(tracks, row["entrant"], ours, published.POINTS, "g"),
            f"{row['score']:g}",
            *([str(totals.get(row["entrant"], ABSENT))] if totals else []),
            str(row["unfinished"]),
        ]
        for row in rows
    ]
    headings = ["Entry", *_headings(tracks), "Total", *(["paper"] if totals else []), "Unfinished"]
    note = "A car that does not finish is placed by its distance, and earns that place's points."
    if totals:
        note += "\nThe paper's points for rules add up to 15, but its total is 14."
    return Table(f"Table IV. Points: the median of {races}", [headings, *lines], note)


def _headings(tracks: Sequence[str]) -> list[str]:
    headings = []
    for track in tracks:
        headings += [track, "paper"] if track in published.TRACKS else [track]
    return headings


def _beside(
    tracks: Sequence[str],
    name: str,
    ours: Mapping[str, Sequence[float | None]],
    theirs: Mapping[str, Sequence[float]],
    form: str,
) -> list[str]:
    values = []
    for column, track in enumerate(tracks):
        values.append(ours[name][column] if name in ours else None)
        if track in published.TRACKS:
            values.append(theirs[name][published.TRACKS.index(track)] if name in theirs else None)
    return [ABSENT if value is None else format(value, form) for value in values]
