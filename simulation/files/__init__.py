"""Files as people bring them: text, tables, TOML and archives, for every reader to share."""
