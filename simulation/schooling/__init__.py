"""The learning competition: a match's controller first takes lessons, and the match is its exam."""
