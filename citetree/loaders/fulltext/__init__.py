"""Papers with their text: body, references and co-mentions."""
