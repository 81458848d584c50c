import math

import numpy as np

from simulation.training.curves import Column, Curve, curves_as_figure


def drawn(values, **options):
    x = Column("generation", range(len(values)), "Generation")
    curve = Curve("Parkland", x, (Column("best", values, "Best"),), "Race time (s)", **options)
    return curves_as_figure([curve], "Title").axes[0]


def test_values_that_come_now_and_then_are_joined():
    (line,) = drawn([math.nan, 5, math.nan, 4]).lines
    assert line.get_xydata().tolist() == [[1, 5], [3, 4]]


def test_unfinished_races_do_not_set_the_scale():
    axes = drawn([1_000_400, 500_300, 92, 88], unfinished_from=250_000)
    assert np.isnan(axes.lines[0].get_ydata()).tolist() == [True, True, False, False]
    assert axes.get_ylim()[1] < 100 and axes.get_xlim()[0] <= 0
    assert "not finished" in axes.get_legend().get_title().get_text()
