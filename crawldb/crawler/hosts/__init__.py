"""Each host's queue, pace, robots.txt and health, and the retries of its URLs."""
