"""A database engine: PostgreSQL, made to keep and compare values as SQLite does."""
