"""Finding where the graph is not as citetree would have written it."""
