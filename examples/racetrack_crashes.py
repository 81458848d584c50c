"""Compares the racetrack's two crash variants side by side, with all three methods.

    python examples/racetrack_crashes.py R-track.txt --out crashes

Each entry is scored exactly, and then raced in the sandbox to show how it drives.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import racecraft
from simulation.errors import BadInput
from simulation.training.curves import curves_as_png

METHODS = ("value-iteration", "q-learning", "sarsa")
CRASHES = ("stop", "restart")
HEADINGS = ("crash", "optimum", "expected", "gap", "raced", "crashes/race", "seconds")


def show(method, cells):
    print(f"{method:<16}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def compare(track, out, episodes, races):
    curves = []
    show("method", HEADINGS)
    for method in METHODS:
        settings = {} if method == "value-iteration" else {"episodes": episodes}
        for crash in CRASHES:
            entry = out / f"{method}-{crash}.py"
            trained = racecraft.train(
                "racetrack", track, method=method, out=entry, crash=crash, **settings
            )
            match = racecraft.run("racetrack", track, entry, crash=crash, episodes=races)
            exact, raced = trained.venues[0], match.results[0].outcome
            figures = (
                *(exact[name] for name in ("optimal_moves", "expected_moves", "gap")),
                raced.score,
                raced.measures["crashes"] / races,
                trained.wall_seconds,
            )
            show(method, (crash, *(f"{figure:.2f}" for figure in figures)))
            curves.append(replace(trained.curves[0], venue=f"{method}, crash={crash}"))
    picture = out / "comparison.png"
    picture.write_bytes(curves_as_png(curves, exact["name"], across=len(CRASHES)))
    print(f"\nThe curves are in {picture}, beside each entry and its CSV.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("track", nargs="?", default="hairpin", help="a file or a shipped track")
    parser.add_argument("--out", type=Path, default=Path("crashes"), help="the folder to write")
    parser.add_argument("--episodes", type=int, help="to learn from, if not the default")
    parser.add_argument("--races", type=int, default=500, help="to race each entry for")
    try:
        compare(**vars(parser.parse_args()))
    except BadInput as error:
        parser.error(str(error))
