"""Broken links as a fix list, each traced to the file and line where it was written."""
