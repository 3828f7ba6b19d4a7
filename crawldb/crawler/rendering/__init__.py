"""Pages that scripts build. They are fetched as any other, and then run in a browser."""
