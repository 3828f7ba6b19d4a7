"""Response in, facts out. Nothing here knows a socket or a database, or alters a parsed tree."""
