"""The records that every other layer exchanges, the errors, and the graph's model."""
