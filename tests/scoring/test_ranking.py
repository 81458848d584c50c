import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from simulation.scoring.ranking import medians, resampled_medians, venue_ranks

FEW_VALUES = st.sampled_from([-np.inf, -1.0, 0.0, 2.0, 5.0])


@settings(derandomize=True, deadline=None, database=None)
@given(arrays(float, array_shapes(min_dims=3, max_dims=3), elements=FEW_VALUES))
def test_batched_formulas_agree_with_their_definitions(batch):
    assert np.array_equal(medians(batch), np.median(batch, axis=-1))
    ranks = venue_ranks(batch)
    for (sample, competitor, venue), merit in np.ndenumerate(batch):
        rivals = batch[sample, :, venue]
        expected = (rivals > merit).sum() + ((rivals == merit).sum() + 1) / 2
        assert ranks[sample, competitor, venue] == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(arrays(float, array_shapes(min_dims=3, max_dims=3, max_side=7), elements=FEW_VALUES))
def test_the_medians_of_resamples_are_those_of_the_runs_that_were_drawn(runs):
    _, venues, repeats = runs.shape
    draws = np.random.default_rng(0).integers(repeats, size=(20, venues, repeats))
    expected = [np.median(np.take_along_axis(runs, draw[None], -1), axis=-1) for draw in draws]
    assert np.array_equal(resampled_medians(runs, draws), expected)
