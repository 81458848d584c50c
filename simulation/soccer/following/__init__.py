"""Ball following: one robot alone, scored by its summed squared distance from the ball."""
