"""Backing a site up, restoring it, and moving it to another database."""
