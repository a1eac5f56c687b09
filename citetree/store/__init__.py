"""Every Cypher statement, by subject, and the two databases that run them."""
