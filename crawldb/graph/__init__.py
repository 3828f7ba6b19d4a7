"""Arrays in, arrays out. Nothing here knows a database or the network."""
