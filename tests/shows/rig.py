"""Runs shows without waiting for their clocks."""

from competitions.shows import services
from competitions.shows.selectors import scene_of


def chair(cup):
    return {"actor": cup.owner, "competition": cup}


def scene(cup):
    cup.refresh_from_db()
    return scene_of(cup.shows.last())


def skip_to(cup, phase):
    for _ in range(4):
        services.skip(**chair(cup))
        if scene(cup).phase == phase:
            return scene(cup)
    raise AssertionError(f"The show never reached {phase}.")


def tables(cup):
    """Starts the show, and gives the standings after each of its races."""
    services.start(**chair(cup), confirm=True)
    seen = []
    while scene(cup).phase != "ended":
        table = skip_to(cup, "standings").table
        seen.append([(row["rank"], row["entrant"], row["score"]) for row in table["rows"]])
        services.skip(**chair(cup))
    return seen
