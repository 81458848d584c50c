"""The maps that F1TENTH races on: read from files, generated, stored and drawn."""
