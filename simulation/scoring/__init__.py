"""Plans the matches of a stage and ranks their results."""
