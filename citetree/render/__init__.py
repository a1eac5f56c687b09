"""Records in, text out. Users' text stays text in every format."""
