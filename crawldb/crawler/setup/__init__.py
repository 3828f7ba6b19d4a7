"""Before the first request: from what the user gave to the crawl that is to run."""
