"""Queries. Each takes a connection, and changes nothing."""
