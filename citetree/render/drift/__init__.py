"""A vocabulary, a drift and a term's story, in every format."""
