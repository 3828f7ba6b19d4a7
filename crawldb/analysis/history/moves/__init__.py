"""Pages that left their addresses: which did, where their text is now, and what is to be done."""
