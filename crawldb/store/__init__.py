"""All SQL. Nothing here knows the network."""
