"""Which records describe one work. The answer depends on the set of records, not their order."""
