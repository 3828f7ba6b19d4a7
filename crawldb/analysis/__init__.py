"""Answers worked out from a stored crawl. Nothing here touches the network."""
