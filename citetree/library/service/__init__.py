"""What a server needs beyond `Library`: cached reading, jobs, and a sandbox for Cypher."""
