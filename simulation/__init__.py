"""Simulators, the match loop, seats, the sandbox, replays and scoring. No Django here."""
