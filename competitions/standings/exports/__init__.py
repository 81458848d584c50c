"""Standings and whole competitions as files."""
