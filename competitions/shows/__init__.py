"""Shows: matches that every screen plays on one clock, with their results held until the flag."""
