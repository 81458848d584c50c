"""Ranked tables and their publications."""
