"""Who takes part: the roster, invitations and teams."""
