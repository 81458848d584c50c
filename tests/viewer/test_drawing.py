"""What the circuit's drawing module puts on the canvas, pixel by pixel, in Chromium."""

from copy import deepcopy
from itertools import combinations

import numpy as np
import pytest

from simulation.circuit.state import BRAKING, CONTACT, OFF_ROAD, SLIDING, WRECKED
from tests.simulation.rig import Rig, shipped
from tests.viewer.pixels import changed, count, liveries, paint_of, patch
from tests.viewer.staging import Staging, scene_of

TORCS = "/usr/share/games/torcs/tracks"
TWENTY = [f"Team {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
STRAIGHT_M = 60  # on Crossover, clear of the grid and the start line
ASPHALT, DIRT = (0x43, 0x47, 0x4F), (0xA0, 0x78, 0x50)
SECTOR_YELLOW, KERB_RED = (0xFF, 0xD2, 0x3F), (0xD8, 0x32, 0x2C)


def crossover(*arguments, **options):
    return Staging(scene_of("crossover"), *arguments, **options)


def test_the_road_has_grain_a_start_line_grid_boxes_sector_marks_and_kerbs(studio):
    stage = crossover()
    stops_m = [-15, stage.lap_m / 3 - 12, 2 * stage.lap_m / 3 - 12, 400]
    stage.put(0, np.repeat(stops_m, 25))
    with studio.screen(stage.film()) as screen:
        picture = screen.look(0)
        line = patch(screen, picture, stage.point(1.2), 8)
        assert count(line, (27, 29, 34)) > 60
        assert count(line, (244, 244, 240)) > 60
        for slot in stage.scene["decor"]["grid"][:2]:
            front = stage.point(3.4 - slot["behind_m"], 6 * slot["left"])
            assert patch(screen, picture, front).max() > 150
        road = patch(screen, picture, stage.point(12), 40)
        assert count(road, ASPHALT) > 0.9 * 81**2
        assert (road.min(axis=2) > 0x43 + 10).sum() > 10

        for sector in (1, 2):
            picture = screen.look(25 * sector)
            mark = patch(screen, picture, stage.point(sector * stage.lap_m / 3, 4))
            assert count(mark, SECTOR_YELLOW) > 5
        assert count(screen.look(75), KERB_RED, 0) > 500


def test_the_grid_in_the_scene_is_where_the_cars_start():
    stage = crossover()
    cars = Rig(shipped("crossover"), cars=20).cars
    for car, slot in zip(cars, stage.scene["decor"]["grid"], strict=True):
        place = stage.point(-slot["behind_m"], 6 * slot["left"])
        assert place == pytest.approx([car["x"], car["y"]], abs=0.2)


@pytest.mark.parametrize(
    ("track", "has_grid"), [("crossover", False), (f"{TORCS}/road/wheel-2/wheel-2.xml", True)]
)
def test_a_bridge_hides_the_car_under_it_and_not_the_car_on_it(studio, track, has_grid):
    stage = Staging(scene_of(track))
    below_m, above_m = stage.crossing()
    # A lap on, since the distance raced does not start again at the line.
    stage.put(0, stage.lap_m + np.repeat([above_m, below_m, below_m - 30, below_m + 30], 25))
    scene = {key: it for key, it in stage.scene.items() if has_grid or key != "decor"}
    with studio.screen(stage.film(scene=scene)) as screen:
        paint = paint_of(screen, stage.names, 0)

        def painted(tick, along_m):
            return count(patch(screen, screen.look(tick), stage.point(along_m), 20), paint)

        assert painted(0, above_m) > 60
        assert painted(25, below_m) == 0
        assert painted(50, below_m - 30) > 60
        assert painted(75, below_m + 30) > 60


def test_a_dirt_road_stands_out_from_its_dirt_run_off(studio):
    stage = Staging(scene_of(f"{TORCS}/dirt/dirt-2/dirt-2.xml"))
    half_m = stage.scene["gates"]["half_width_cm"][0] / 100
    with studio.screen(stage.film()) as screen:
        picture = screen.look(0)
        assert count(patch(screen, picture, stage.point(10, half_m - 0.5)), DIRT, 16) > 15
        assert count(patch(screen, picture, stage.point(10, half_m + 1)), DIRT, 16) == 0


def test_twenty_liveries_differ_without_colour_and_follow_the_name(studio):
    stage = crossover(TWENTY, ticks=20)
    for seat in range(20):
        stage.put(seat, STRAIGHT_M, ticks=seat)
    with studio.screen(stage.film()) as screen:
        greys = [
            patch(screen, screen.look(seat, seat=seat), stage.point(STRAIGHT_M), 21)[14:-14]
            @ [0.3, 0.59, 0.11]
            for seat in range(20)
        ]
        assert min((abs(a - b) > 60).sum() for a, b in combinations(greys, 2)) > 25

        dealt = liveries(screen, TWENTY)
        assert len({it["number"] for it in dealt}) == 20
        assert len({(it["pattern"], it["ink"]) for it in dealt}) == 20
        assert liveries(screen, TWENTY[::-1]) == dealt[::-1]
        assert liveries(screen, ["Bo", "Cy", "Ada"])[2] == liveries(screen, ["Ada"])[0]
        twins = liveries(screen, ["Ada", "Ada"])
        assert all(twins[0][key] != twins[1][key] for key in ("paint", "number"))


def test_a_car_shows_braking_damage_and_retirement(studio):
    stage = crossover()
    stage.put(0, STRAIGHT_M)
    stage.set(0, 10, flags=BRAKING)
    stage.set(0, slice(20, 23), damage=[500, 2000, 5000])
    stage.set(0, 30, state=WRECKED)
    with studio.screen(stage.film(), device_scale_factor=2) as screen:
        paint = paint_of(screen, stage.names, 0)

        def car(tick):
            return patch(screen, screen.look(tick), stage.point(STRAIGHT_M), 60)[35:-35]

        whole, lights = car(0), (255, 48, 36)
        assert count(whole, lights) == 0
        assert count(car(10)[:, :20], lights, 30) > 30
        stages = [whole, car(20), car(21), car(22)]
        assert all(changed(stages[at], stages[at + 1]) > 30 for at in range(3))
        assert count(whole, paint) > 400
        assert count(car(30), paint) == 0


def test_a_ghost_lets_the_road_show_through(studio):
    stage = crossover()
    stage.put(0, STRAIGHT_M)
    with studio.screen(stage.film(ghosts={})) as screen:
        paint = np.array(paint_of(screen, stage.names, 0))
        car = patch(screen, screen.look(0), stage.point(STRAIGHT_M), 20)[12:-12]
        assert count(car, paint) == 0
        assert count(car, 0.6 * paint + 0.4 * np.array(ASPHALT)) > 60


def test_skid_marks_are_the_same_after_a_seek_as_after_playing_and_then_fade(studio):
    stage = crossover(["Ada", "Bo"], ticks=2200)
    stage.put(0, STRAIGHT_M + 15, -4)
    stage.put(1, STRAIGHT_M + np.clip(np.arange(2200) - 960, 0, 30), 4)
    stage.set(1, slice(960, 990), flags=SLIDING)
    under_a_wheel = stage.point(STRAIGHT_M + 8, 4 + 0.42 * stage.scene["car"]["width_m"])
    with studio.screen(stage.film()) as screen:

        def darkness(tick):
            return 0x43 - np.median(patch(screen, screen.look(tick), under_a_wheel, 1)[1, :, 0])

        # The marks were laid in the chunk before this one.
        sought = screen.look(1200)
        assert darkness(1200) > 15
        assert darkness(950) < 8
        screen.call("play", 40, 8)
        assert changed(screen.look(1200), sought, by=0) == 0
        assert darkness(2100) < 8


@pytest.mark.parametrize("reduced_motion", ["no-preference", "reduce"])
def test_dust_and_sparks_fly_unless_motion_is_reduced(studio, reduced_motion):
    stage = crossover(ticks=300)
    stage.put(0, STRAIGHT_M, speed=80)
    stage.set(0, slice(50, 100), flags=OFF_ROAD)
    stage.set(0, 200, flags=CONTACT)
    with studio.screen(stage.film(), reduced_motion=reduced_motion) as screen:
        calm, dusty, hit, later, over = (
            patch(screen, screen.look(tick), stage.point(STRAIGHT_M), 60)
            for tick in (0, 90, 202, 208, 260)
        )
        is_moving = reduced_motion != "reduce"
        assert (changed(calm, dusty) > 200) == is_moving
        assert changed(calm, hit) > 100
        assert (changed(hit, later) > 0) == is_moving
        assert changed(calm, over) == 0


def test_names_stay_text_and_cover_no_car(studio):
    names = ['<img src=x onerror="alert(1)">', "W" * 200, *TWENTY[:7]]
    stage = crossover(names)
    places = [(STRAIGHT_M + 6 * (seat // 3), 3 * (seat % 3 - 1)) for seat in range(9)]
    for seat, place in enumerate(places):
        stage.put(seat, *place)
    with studio.screen(stage.film()) as screen:
        named = screen.look(0)
        screen.page.evaluate("""import("/static/viewer/tags.js").then(({ Tags }) => {
            Tags.prototype.draw = () => {};
        })""")
        bare = screen.look(0)
        assert changed(named[150:], bare[150:]) > 1000
        for place in places:
            cars = [patch(screen, it, stage.point(*place), 19)[11:-11] for it in (named, bare)]
            assert changed(*cars) == 0
        assert screen.page.locator("[data-viewer] img").count() == 0


def test_the_minimap_shows_where_the_others_are(studio):
    stage = crossover(["Ada", "Bo"])
    stage.put(1, np.repeat([1000, 2000], 50))
    with studio.screen(stage.film()) as screen:
        paint = paint_of(screen, stage.names, 1)
        dots = [np.argwhere((screen.look(tick) == paint).all(axis=2)) for tick in (0, 50)]
        height, width, _ = screen.pixels().shape
    for dot in dots:
        assert len(dot) > 10
        assert (dot[:, 0] < 0.3 * height).all()
        assert (dot[:, 1] > 0.75 * width).all()
    assert np.hypot(*(dots[0].mean(axis=0) - dots[1].mean(axis=0))) > 30


@pytest.mark.parametrize("density", [1.5, 3])
def test_tiles_are_as_sharp_as_direct_painting_and_have_no_seams(studio, density):
    stage = crossover()
    stage.put(0, 400)
    with studio.screen(stage.film(), width=420, height=700, device_scale_factor=density) as screen:
        tiled = screen.look(0, "chase")
        screen.call("repaintDirectly")
        direct = screen.pixels()

    def sharpness(picture):
        return sum((np.diff(picture, axis=axis) ** 2).sum() for axis in (0, 1))

    assert changed(tiled, direct, by=0) > 0
    # Tiles are laid to the nearest pixel, which changes an edge by at most about half its contrast.
    assert changed(tiled, direct, by=150) == 0
    # Tiles with half the pixels would lose about half.
    assert sharpness(tiled) > 0.85 * sharpness(direct)


def test_the_work_of_opening_a_track_grows_in_step_with_its_length(studio):
    def oval(length_m):
        scene = deepcopy(scene_of("crossover"))
        angles = np.linspace(0, 2 * np.pi, length_m // 5, endpoint=False)
        radius_cm = 100 * length_m / (2 * np.pi)
        gates = {name: [column[0]] * len(angles) for name, column in scene["gates"].items()}
        gates["x_cm"] = (radius_cm * np.sin(angles)).tolist()
        gates["y_cm"] = (radius_cm * (1 - np.cos(angles))).tolist()
        gates["heading_mrad"] = (1000 * angles).tolist()
        return scene | {"gates": gates, "length_m": length_m}

    distances_taken = """async (scene) => {
        const { open } = await import("/static/viewer/disciplines/circuit.js");
        const { sqrt } = Math;
        let calls = 0;
        Math.sqrt = (square) => (calls++, sqrt(square));
        open({ ...studio.viewer.player.show.presentation, scene });
        Math.sqrt = sqrt;
        return calls;
    }"""
    with studio.screen(crossover().film()) as screen:
        short, long = (screen.page.evaluate(distances_taken, oval(it)) for it in (1000, 4000))
    assert 3 * short < long < 6 * short
