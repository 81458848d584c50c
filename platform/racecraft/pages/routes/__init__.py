"""The pages' addresses, a module per area."""

COMPETITION = "competitions/<slug:slug>/"
CONTROL = f"{COMPETITION}control/"
