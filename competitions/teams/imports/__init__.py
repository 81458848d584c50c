"""Importing a roster: bytes to tables, to columns, to records, to a plan, to the database."""
