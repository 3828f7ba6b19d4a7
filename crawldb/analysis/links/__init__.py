"""The link graph: loading it, leaving links out, ranks, paths and templates."""
