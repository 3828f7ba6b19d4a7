"""Requests that test whether an answer means what it seems to: soft 404s, refusals and notices."""
