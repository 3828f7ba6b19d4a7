"""All that changes a database. One writer holds its lock."""
