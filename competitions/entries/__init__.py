"""Uploaded controllers, as numbered versions."""
