"""Ending a crawl whose URLs never end. `allowance` has the rule."""
