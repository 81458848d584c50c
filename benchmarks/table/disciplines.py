"""Each discipline through each interface."""

ROWS = []
