"""The lidar's fan of beams. Beam 0 points to the rear right."""

BEAMS = 1080
FIELD_OF_VIEW_RAD = 4.7
BEAM_STEP_RAD = FIELD_OF_VIEW_RAD / (BEAMS - 1)
FIRST_BEAM_RAD = -FIELD_OF_VIEW_RAD / 2
RANGE_M = 30.0
NOISE_M = 0.01
