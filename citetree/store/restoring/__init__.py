"""Building a whole graph beside the one in use, and then putting it in that one's place."""
