"""Competitions, their stages, venues and entrants."""
