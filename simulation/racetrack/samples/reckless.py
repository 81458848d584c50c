"""Drives as if no acceleration ever failed."""

from simple import Controller as Simple


class Controller(Simple):
    heeds_failure = False
