"""The UDP protocol of the Simulated Car Racing server, as docs/reference/scr.md sets it out."""
