"""Answers from what pages say: their main text, searches, and whatever a selector picks out."""
