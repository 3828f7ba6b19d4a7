"""Where a crawl stands, what it left out, and what to do about that."""
