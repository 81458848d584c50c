"""Laps, order and gaps, for every discipline that races round a loop."""
