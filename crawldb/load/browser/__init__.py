"""Running a page in Chromium. The browser has no network: the crawl answers all its requests."""
