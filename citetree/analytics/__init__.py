"""Records, arrays and an encoder in, records out. No database, no network, no printing."""
