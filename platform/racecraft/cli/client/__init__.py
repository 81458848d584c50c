"""The commands that talk to a site do it through here."""
