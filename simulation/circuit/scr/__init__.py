"""The UDP protocol of the Simulated Car Racing server, as docs/scr.md sets it out."""
