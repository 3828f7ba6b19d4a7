"""What a URL, an address, a header or a title says. Nothing here keeps state."""
