"""Files in, records out; and, as pure functions, which records describe one work."""
