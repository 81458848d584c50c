"""The Python API, and the commands' work: matches and training with no site or database."""
