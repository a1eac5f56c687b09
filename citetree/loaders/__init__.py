"""Files and services in, records out; and, as pure functions, which describe one work."""
