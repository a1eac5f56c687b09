"""Vocabulary, drift and one term's story. No lock is held while computing."""
