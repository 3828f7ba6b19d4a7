"""The stages of a crawl. `sequence` runs them in order."""
