"""Reading a user's table of URLs, from CSV or a spreadsheet, for `seeds` and for `import`."""
