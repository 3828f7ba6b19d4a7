"""The database, SQLite or PostgreSQL. Nothing here knows the network."""
