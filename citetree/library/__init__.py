"""The Python API. One module an operation: read the store, compute, write the store."""
