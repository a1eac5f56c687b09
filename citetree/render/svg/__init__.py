"""A roadmap as a picture: measuring text, placing papers, and drawing them."""
