"""What changed from one crawl to another, and which crawls are kept."""
