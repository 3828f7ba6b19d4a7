"""The public API. `crawldb` exports its names, and loads each on first use."""
