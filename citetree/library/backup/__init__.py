"""Backing the whole graph up to one file, and restoring it. docs/backup.md gives the format."""
