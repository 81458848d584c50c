"""The queue of matches, the workers that play them, and their results."""
