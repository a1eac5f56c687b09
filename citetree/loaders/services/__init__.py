"""OpenAlex and Semantic Scholar: their replies as drafts, and the requests for them."""
