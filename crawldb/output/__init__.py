"""Rows and graphs into text and files. Text from a crawled site stays text in every format."""
