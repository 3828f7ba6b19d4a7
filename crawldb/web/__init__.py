"""URL in, result out. Nothing here knows a database."""
