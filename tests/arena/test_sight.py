"""What a robot sees, and what WoxBot makes of it."""

import numpy as np
import pytest

import racecraft
from racecraft.local.jobs import Watcher
from racecraft.local.training import train_and_write
from simulation.arena.discipline import DISCIPLINE
from simulation.arena.floor import floor_of
from simulation.arena.rules import Rules
from simulation.arena.samples import eyes
from simulation.arena.state import LEFT, STAND
from simulation.arena.training.perceptrons import WEIGHT_COUNT, Lesson, gradient
from simulation.arena.training.views import labelled_views
from simulation.training.source import command_in
from tests.arena.rig import EAST, NORTH, WEST, advance, seen, staged

SHARP = {"image_width": 200, "image_height": 150}
FOCAL = 100 / np.tan(np.radians(30))


def places(image):
    """The rows and columns of the yellow pixels, and of the red."""
    return [np.divmod(pixels, image.shape[1]) for pixels in eyes.filters(image)]


def has_items(image):
    return any(map(len, eyes.filters(image)))


def is_blue(image):
    return image[..., 2] > 3 * image[..., 0]


@pytest.mark.parametrize(("ahead", "left"), [(3, 0), (6, 2), (10, -4)])
def test_a_cube_is_where_perspective_puts_it(ahead, left):
    arena = staged([(10, 2, NORTH)], [], [(10 - left, 2 + ahead)], **SHARP)
    _, (rows, columns) = places(seen(arena))
    edges = [
        100 - FOCAL * (left + y) / (ahead + x) for x in (-0.325, 0.325) for y in (-0.325, 0.325)
    ]
    assert (columns.min(), columns.max() + 1) == pytest.approx((min(edges), max(edges)), abs=0.6)
    top, bottom = 75 - FOCAL * (np.array([0.65, 0]) - 0.4) / (ahead - 0.325)
    assert (rows.min(), rows.max() + 1) == pytest.approx((top, bottom), abs=0.6)


def test_turning_left_moves_things_to_the_right():
    arena = staged([(5, 5, EAST)], [(9, 5)])
    advance(arena, LEFT, ticks=3)
    assert places(seen(arena))[0][1].min() > 22


def test_obstacles_hide_items_and_a_taken_item_is_gone():
    wall = "obstacles = [{x = 7, y = 4, width = 0.2, depth = 2}]"
    assert has_items(seen(staged([(5, 5, EAST)], [(9, 5)])))
    assert not has_items(seen(staged([(5, 5, EAST)], [(9, 5)], text=wall)))
    arena = staged([(5, 5, EAST)], [(5.65, 5)])
    assert has_items(seen(arena))
    advance(arena, STAND)
    assert not has_items(seen(arena))


def test_robots_see_each_other_alike_while_they_live_and_never_themselves():
    arena = staged([(8, 10, EAST), (12, 10, WEST)], text="light = {sun = 0}", **SHARP)
    assert is_blue(seen(arena, 0)).sum() == is_blue(seen(arena, 1)).sum() > 100
    assert not has_items(seen(arena))
    arena.robots["life"][1] = 1
    advance(arena, STAND, STAND)
    assert not is_blue(seen(arena)).any()


@pytest.mark.parametrize(("azimuth", "red"), [(180, 208), (0, 69)])
def test_the_venue_sets_the_light(azimuth, red):
    light = f"light = {{ambient = 0.3, sun = 0.6, elevation = 0, azimuth = {azimuth}}}"
    assert seen(staged([(5, 5, EAST)], [], [(7, 5)], text=light))[12, 16, 0] == red


def test_a_label_is_the_third_of_the_picture_that_holds_the_item():
    """With one of each kind, colours alone tell where it is."""
    venue = DISCIPLINE.read_venue("few.toml", b"width = 9\ndepth = 9\npyramids = 1\ncubes = 1")
    [(images, labels)] = labelled_views(floor_of(venue), Rules(), seed=0, count=300)
    for kind, answers in enumerate(labels):
        columns = [places(image)[kind][1] + 0.5 for image in images]
        thirds = [1 + 3 * each.sum() // (32 * len(each)) if len(each) else 0 for each in columns]
        assert answers.tolist() == thirds
        assert set(thirds) == {0, 1, 2, 3}


@pytest.mark.parametrize(("width", "height"), [(32, 24), (17, 13), (64, 64)])
def test_the_perceptrons_are_right_in_every_class_in_arenas_that_they_never_saw(width, height):
    rules = Rules(image_width=width, image_height=height)
    venues = [DISCIPLINE.load_venue(name) for name in ("rooms", "generated:901", "generated:902")]
    test = Lesson.joined([Lesson.of(venue, rules, 77 + n, 800) for n, venue in enumerate(venues)])
    for kind, weights in enumerate(eyes.WEIGHTS.values()):
        assert eyes.perceptron(weights)[0].shape[1] == 8
        marks = test.marks(kind, weights)
        for answer in range(4):
            of_class = marks[test.labels[kind] == answer]
            assert len(of_class) > 200
            assert of_class.mean() >= 0.9, (kind, answer)


def test_backpropagation_gives_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    weights, nudge = rng.normal(size=(2, WEIGHT_COUNT)) * [[0.5], [1e-6]]
    inputs, labels = rng.random((20, eyes.RETINA)), rng.integers(4, size=20)

    def loss(weights):
        outputs = eyes.activate(eyes.perceptron(weights), inputs)[1]
        return np.mean(np.log(np.exp(outputs).sum(axis=1)) - outputs[range(20), labels])

    slope = gradient(weights, inputs, labels)
    assert 2 * slope @ nudge == pytest.approx(loss(weights + nudge) - loss(weights - nudge), 1e-5)


def test_training_writes_an_entry_that_sees_and_the_same_one_again(tmp_path):
    def train(out, **more):
        settings = {"views": 3000, "epochs": 30, "out": tmp_path / out} | more
        return racecraft.train("arena", "woxbot", "dusk", method="perceptrons", **settings)

    trained = train("a.py")
    assert trained.best_fitness > 0.9
    assert not trained.warnings
    assert train("b.py", workers=1).entry == trained.entry
    assert "--set views=3000" in command_in(trained.out.read_text())
    played = racecraft.run("arena", "pillars", trained.out, ticks=590, trusted=True)
    assert played.results[0].outcome.measures["pyramids"] >= 4


def test_training_warns_of_an_arena_with_nothing_to_learn_from(tmp_path):
    venue = tmp_path / "bare.toml"
    venue.write_text("pyramids = 0\ncubes = 0")
    trained = racecraft.train(
        "arena", venue, method="perceptrons", out=tmp_path / "a.py", views=100
    )
    assert "For cubes, no test view had the answer left or centre or right" in trained.warnings[1]


def test_training_that_was_broken_off_resumes_and_ends_with_the_same_entry(tmp_path):
    def train(out, progress):
        given, watcher = {"views": 300, "epochs": 6}, Watcher(progress)
        return train_and_write("arena", ["woxbot"], "perceptrons", out, 0, 1, given, watcher)

    def break_off(share):
        if share > 0.8:
            raise KeyboardInterrupt

    whole, shares = train(tmp_path / "a.py", lambda share: None), []
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "b.py", break_off)
    resumed = train(tmp_path / "b.py", shares.append)
    assert (resumed.entry, resumed.curves) == (whole.entry, whole.curves)
    assert sum(share > 0.5 for share in shares) == 3
