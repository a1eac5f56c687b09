"""Text encoders, and the propagation of their vectors over the citation graph."""
