"""Controllers as users bring them: a Python file, a folder or an archive."""
