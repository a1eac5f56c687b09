// Asking for more of the graph: a node's neighbours, and the papers that a table names.

import { post } from "../lib/api.js";

const AT_A_TIME = 20;

// What a click adds, by label. Left open, a paper would bring its identifiers and source records.
const PATTERNS = {
  Paper: ["-[r:CITES]->(m:Paper)", "<-[r:CITES]-(m:Paper)"],
  Roadmap: ["-[r:HAS_TRACK]->(m:Track)", "-[r:TRACES]->(m:Paper)"],
  Track: ["-[r:INCLUDES]->(m:Paper)", "<-[r:HAS_TRACK]-(m:Roadmap)"],
  Drift: ["-[r:HAS_CLUSTER]->(m:DriftCluster)"],
  Term: ["-[r:MOVED_TOWARD|MOVED_FROM]->(m:Term)", "<-[r:MENTIONS]-(m:Paper)"],
};

/** Each call for a node brings the next few. */
export async function neighbours(node, page) {
  if (!node.key) return [];
  const patterns = PATTERNS[node.label] ?? ["-[r]->(m)", "<-[r]-(m)"];
  const limit = AT_A_TIME / patterns.length;
  const ask = (pattern) =>
    graphOf(
      `MATCH (n:${node.label} {${node.key}: $key})${pattern}
       RETURN n, r, m SKIP ${page * limit} LIMIT ${limit}`,
      { key: node.properties[node.key] },
    );
  return Promise.all(patterns.map(ask));
}

/** An answer with no nodes may still name papers, in a column `id` or `paper`. */
export async function papersNamed(rows) {
  const ids = rows.map((row) => row.id ?? row.paper).filter((id) => typeof id === "string");
  if (!ids.length) return { nodes: [], relationships: [] };
  return graphOf(
    `MATCH (p:Paper) WHERE p.id IN $ids
     OPTIONAL MATCH (p)-[c:CITES]->(q:Paper) WHERE q.id IN $ids RETURN p, c`,
    { ids },
  );
}

async function graphOf(query, parameters) {
  return (await post("/cypher", { query, parameters, graph: true })).graph;
}
