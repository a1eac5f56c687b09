"""The REST API. It only parses, calls the library and formats."""
