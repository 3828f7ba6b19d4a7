"""What to fetch, and when. Nothing here writes SQL."""
