"""Words, lemmas, TF-IDF and candidate labels."""
