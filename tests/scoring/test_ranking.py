import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from simulation.scoring.ranking import medians, venue_ranks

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
