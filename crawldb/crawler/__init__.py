"""What to fetch, and when. `engine` follows a URL from the queue to its commit."""
