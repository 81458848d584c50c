"""What people wait for."""

ROWS = []
